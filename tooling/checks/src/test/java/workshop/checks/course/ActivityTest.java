package workshop.checks.course;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import workshop.checks.course.Standing.State;
import workshop.checks.verdict.Behaviour;
import workshop.checks.verdict.Behaviour.Status;
import workshop.checks.verdict.Diagnosis;
import workshop.checks.verdict.Verdict;
import workshop.workspace.StateFiles;

class ActivityTest {
  enum Save {
    FAILS_FIRST,
    FAILS_SECOND,
    DOES_NOT_COMPILE,
    PASSES
  }

  private static final Diagnosis WRONG =
      new Diagnosis("Wrong.", "Right.", "It matters.", "Step 1.");

  /** Each save gets a new Activity, as after a restart, and takes one tick of the clock. */
  @Property(seed = "18", tries = 60)
  void aBehaviourHasBeenFailingSinceItLastPassed(@ForAll @Size(min = 1, max = 12) List<Save> saves)
      throws IOException {
    Path folder = Files.createTempDirectory("activity");
    Map<String, Long> since = new HashMap<>();
    long now = 0;
    long finished = 0;
    try {
      for (Save save : saves) {
        now++;
        Verdict verdict = verdictOf(save);
        Activity activity =
            new Activity(new Facts(folder), InstantSource.fixed(Instant.ofEpochMilli(now)));
        activity.record("01-any", verdict);

        since
            .keySet()
            .removeAll(
                switch (save) {
                  case FAILS_FIRST -> Set.of("compiles");
                  case FAILS_SECOND -> Set.of("compiles", "first");
                  case DOES_NOT_COMPILE -> Set.of();
                  case PASSES -> Set.of("compiles", "first", "second");
                });
        String failing = verdict.stoppedAt().map(Behaviour::name).orElse("");
        since.putIfAbsent(failing, failing.isEmpty() ? 0 : now);
        finished = finished == 0 && verdict.passed() ? now : finished;
        Standing standing = activity.standings().getFirst();
        assertThat(standing.state() == State.FAILING).isEqualTo(!verdict.passed());
        assertThat(standing)
            .isEqualTo(
                new Standing("01-any", standing.state(), failing, 1, since.get(failing), finished));
      }
    } finally {
      StateFiles.delete(folder);
    }
  }

  @Test
  void progressFromBeforeThereWereTimesIsDoneWithNone(@TempDir Path state) {
    StateFiles.write(state.resolve("progress/01-any.passed"), "a-digest\n");
    StateFiles.write(state.resolve("progress/incident-throttled.solved"), "yes\n");
    StateFiles.write(state.resolve("progress/current"), "02-next\n");
    Activity activity = new Progress(state).activity();
    assertThat(activity.latest()).contains("02-next");
    assertThat(activity.standings())
        .containsExactly(
            new Standing("01-any", State.DONE, "", 0, 0, 0),
            new Standing("throttled", State.DONE, "", 0, 0, 0));
  }

  private static Verdict verdictOf(Save save) {
    Behaviour first = new Behaviour("first", Status.PASSED, null);
    return new Verdict(
        switch (save) {
          case FAILS_FIRST ->
              List.of(
                  new Behaviour("first", Status.FAILED, WRONG),
                  new Behaviour("second", Status.NOT_REACHED, null));
          case FAILS_SECOND -> List.of(first, new Behaviour("second", Status.TIMED_OUT, WRONG));
          case DOES_NOT_COMPILE -> List.of(new Behaviour("compiles", Status.FAILED, WRONG));
          case PASSES -> List.of(first, new Behaviour("second", Status.PASSED, null));
        });
  }
}
