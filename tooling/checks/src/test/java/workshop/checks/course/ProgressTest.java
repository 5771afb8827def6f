package workshop.checks.course;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import workshop.checks.harness.Examiner;
import workshop.checks.verdict.Behaviour;
import workshop.checks.verdict.Behaviour.Status;
import workshop.checks.verdict.Diagnosis;
import workshop.checks.verdict.Verdict;
import workshop.workspace.StateFiles;

class ProgressTest {
  private static final Verdict PASS =
      new Verdict(List.of(new Behaviour("works", Status.PASSED, null)));

  /** What commit e8c0656 wrote when the files of {@link #asStoredEarlier} passed. */
  private static final String EARLIER_DIGEST = "92d8df89-e78e-3ee4-a84b-9cb50555c1d8\n";

  private static final String EARLIER_CODE = "class A {\n  String s = \"é\";\n}\n";

  enum Action {
    SAVE_A,
    SAVE_B,
    ADD_COMMENT,
    PASS,
    FAIL,
    TIME_OUT,
    FORGET,
    KILLED_IN_MID_WRITE
  }

  /** Each action gets a new Progress, as after a restart. */
  @Property(seed = "7", tries = 100)
  void doneMeansThatThisVeryCodePassed(@ForAll @Size(max = 15) List<Action> actions)
      throws IOException {
    Path root = Files.createTempDirectory("progress");
    try {
      Exercise exercise = new Exercise("01-any", root);
      String code = "a";
      StringBuilder comments = new StringBuilder();
      String passed = null;
      for (Action action : actions) {
        code = action == Action.SAVE_A ? "a" : action == Action.SAVE_B ? "b" : code;
        comments.append(action == Action.ADD_COMMENT ? "\n  // note" : "");
        save(exercise, "java/A.java", code + comments);
        switch (action) {
          case PASS -> {
            record(exercise, PASS);
            passed = code;
          }
          case FAIL -> {
            record(exercise, stopped(Status.FAILED, "Wrong.", "Step 1."));
            passed = code.equals(passed) ? null : passed;
          }
          case TIME_OUT -> record(exercise, stopped(Status.TIMED_OUT, "Nothing.", "Step 1."));
          case FORGET -> {
            new Progress(root).forget(exercise);
            passed = null;
          }
          case KILLED_IN_MID_WRITE ->
              Files.writeString(
                  Files.createDirectories(root.resolve("progress"))
                      .resolve("01-any.passed." + ProcessHandle.current().pid() + ".draft"),
                  "half of a dige".repeat(9));
          case SAVE_A, SAVE_B, ADD_COMMENT -> {}
        }
        assertThat(new Progress(root).isDone(exercise)).isEqualTo(code.equals(passed));
      }
    } finally {
      StateFiles.delete(root);
    }
  }

  @Test
  void aPassThatAnEarlierVersionStoredOutlivesAComment(@TempDir Path root) throws IOException {
    Exercise exercise = asStoredEarlier(root);
    assertThat(new Progress(root).isDone(exercise)).isTrue();

    save(exercise, "java/A.java", "/** Mine. */\n" + EARLIER_CODE);
    assertThat(new Progress(root).isDone(exercise)).isTrue();

    save(exercise, "java/A.java", EARLIER_CODE.replace("é", "é "));
    assertThat(new Progress(root).stateOf(exercise)).isEqualTo(Progress.State.EDITED);
    save(exercise, "java/A.java", EARLIER_CODE);
    save(exercise, "resources/a.properties", "a=1 // no comment here\n");
    assertThat(new Progress(root).stateOf(exercise)).isEqualTo(Progress.State.EDITED);
  }

  @Test
  void aPassThatAnEarlierVersionStoredIsRevokedOnlyByAWrongResult(@TempDir Path root)
      throws IOException {
    Exercise exercise = asStoredEarlier(root);

    record(exercise, stopped(Status.TIMED_OUT, "Nothing.", "Step 1."));
    assertThat(new Progress(root).isDone(exercise)).isTrue();
    record(exercise, stopped(Status.FAILED, "Wrong.", "Step 1."));
    assertThat(new Progress(root).isDone(exercise)).isFalse();
  }

  @Test
  void theFailingStepIsThatOfTheLastProgramThatRan(@TempDir Path root) {
    Exercise exercise = new Exercise("01-any", root);
    Progress progress = new Progress(root);
    assertThat(progress.failingStep(exercise)).isEmpty();

    record(exercise, stopped(Status.TO_DO, "Step 2 is next: Send.", "A.java:7. Todo.step."));
    assertThat(progress.failingStep(exercise)).hasValue(2);
    record(exercise, Examiner.doesNotCompile(List.of("A.java:1: ';' expected")));
    assertThat(progress.failingStep(exercise)).hasValue(2);
    record(exercise, stopped(Status.FAILED, "It printed Step 5.", "Steps 3 and 4. Step 1: more."));
    assertThat(progress.failingStep(exercise)).hasValue(3);
    record(exercise, stopped(Status.FAILED, "It crashed.", "The exception."));
    assertThat(progress.failingStep(exercise)).isEmpty();
    record(exercise, stopped(Status.TIMED_OUT, "Nothing.", "Step 1: the loop."));
    assertThat(progress.failingStep(exercise)).hasValue(1);
    record(exercise, PASS);
    assertThat(progress.failingStep(exercise)).isEmpty();
  }

  @Test
  void eachStepCountsItsOwnHintsBesideAnEarlierVersionsCount(@TempDir Path root) {
    Exercise exercise = new Exercise("01-any", root);
    Progress progress = new Progress(root);
    StateFiles.write(root.resolve("progress/01-any.hint"), "2\n");

    assertThat(List.of(3, 3, 1, Progress.WHOLE_EXERCISE, 3, 3))
        .map(step -> progress.nextHint(exercise, step, 3))
        .containsExactly(1, 2, 1, 3, 3, 1);

    StateFiles.write(root.resolve("progress/01-any.hint"), "99999999999 x");
    assertThat(progress.nextHint(exercise, 1, 3)).isEqualTo(1);
    progress.forget(exercise);
    assertThat(root.resolve("progress")).isEmptyDirectory();
  }

  private static Exercise asStoredEarlier(Path root) throws IOException {
    Exercise exercise = new Exercise("01-any", root);
    save(exercise, "java/A.java", EARLIER_CODE);
    save(exercise, "resources/a.properties", "a=1\n");
    StateFiles.write(root.resolve("progress/01-any.passed"), EARLIER_DIGEST);
    return exercise;
  }

  private static void save(Exercise exercise, String name, String text) throws IOException {
    Path file = exercise.folder().resolve("src/main").resolve(name);
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
  }

  private static void record(Exercise exercise, Verdict verdict) {
    new Progress(exercise.root()).record(exercise, exercise.attempt(), verdict);
  }

  private static Verdict stopped(Status status, String seen, String look) {
    return new Verdict(List.of(new Behaviour("works", status, new Diagnosis(seen, "", "", look))));
  }
}
