package workshop.checks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import workshop.agent.drills.HostMain;
import workshop.checks.catalogue.Entry;
import workshop.checks.catalogue.Entry.Kind;
import workshop.checks.course.Exercise;
import workshop.checks.verdict.Verdict;

@Tag("maintainers")
class CatalogueIT {
  private static final Pattern CORE_EXERCISES = Pattern.compile("0[1-7]");

  @TestFactory
  Stream<DynamicContainer> eachEntryGetsItsOwnVerdict() {
    return SharedExaminer.checked().stream()
        .map(exercise -> {
          List<Entry> entries = Entry.of(exercise);
          return dynamicContainer(
              exercise.name(),
              SharedExaminer.chosen(entries).stream()
                  .filter(entry -> isInTheSample(entry, entries, exercise))
                  .map(entry ->
                      dynamicTest(entry.toString(), () -> judge(exercise, entry, entries))));
        });
  }

  @Test
  void everyExerciseHasItsShare() {
    for (Exercise exercise : SharedExaminer.checked()) {
      List<Entry> entries = Entry.of(exercise);
      boolean core = CORE_EXERCISES.matcher(exercise.number()).matches();
      assertThat(count(entries, Kind.MISTAKE))
          .as("mistakes in the catalogue.md of %s", exercise)
          .isGreaterThanOrEqualTo(core ? 5 : 3);
      assertThat(count(entries, Kind.CORRECT))
          .as("correct programs in the catalogue.md of %s", exercise)
          .isGreaterThanOrEqualTo(core ? 2 : 1);
    }
  }

  /**
   * With -Dsample, the first five of each kind in a core exercise, and else the first that fails.
   */
  private static boolean isInTheSample(Entry entry, List<Entry> all, Exercise exercise) {
    int inOthers = entry.kind() == Kind.CORRECT ? 0 : 1;
    int wanted = CORE_EXERCISES.matcher(exercise.number()).matches() ? 5 : inOthers;
    return !Boolean.getBoolean("sample")
        || count(all.subList(0, all.indexOf(entry)), entry.kind()) < wanted;
  }

  static void judge(Exercise exercise, Entry entry, List<Entry> all) {
    Verdict verdict = SharedExaminer.get().judge(exercise, entry.sources());
    String report = "%s, %s%n%s%n".formatted(exercise, entry, verdict);
    String text = verdict.toString().replaceAll("\\s+(\\| +)?", " ");

    assertThat(verdict.passed()).as(report).isEqualTo(entry.kind() == Kind.CORRECT);
    if (entry.kind() != Kind.CORRECT) {
      assertThat(
              all.stream()
                  .filter(
                      other -> other.kind() != Kind.CORRECT && text.contains(other.diagnosis())))
          .as("the entries whose diagnosis is in %s", report)
          .containsExactly(entry);
      assertThat(text).as(report).doesNotContain("does not compile", "at org.apache.kafka");
    }
    await()
        .pollDelay(Duration.ZERO)
        .untilAsserted(() -> assertThat(leftovers()).as(report).isEmpty());
  }

  /** Programs of this JVM's checks, and the process that one runaway starts. */
  static List<String> leftovers() {
    String agent = "workshop.agent.Agent " + ProcessHandle.current().pid();
    return ProcessHandle.allProcesses()
        .flatMap(process ->
            process.info().commandLine().stream()
                .filter(line ->
                    line.endsWith(agent)
                        || line.contains("-Dworkshop.leftover")
                        || (line.contains(HostMain.class.getName())
                            && process.parent().equals(Optional.of(ProcessHandle.current())))))
        .toList();
  }

  private static long count(List<Entry> entries, Kind kind) {
    return entries.stream().filter(entry -> entry.kind() == kind).count();
  }
}
