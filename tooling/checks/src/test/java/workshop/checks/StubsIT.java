package workshop.checks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;
import workshop.checks.course.Exercise;
import workshop.checks.course.Step;
import workshop.checks.course.Stub;
import workshop.checks.course.Task;
import workshop.checks.verdict.Behaviour;
import workshop.checks.verdict.Verdict;
import workshop.support.Feature;

/** These fail once an attendee has edited a stub, so only the maintainers' profile runs them. */
@Tag("maintainers")
@ParameterizedClass
@MethodSource("workshop.checks.SharedExaminer#exercises")
class StubsIT {
  private final Exercise exercise;

  StubsIT(Exercise exercise) {
    this.exercise = exercise;
  }

  @Test
  void matchesItsSolutionOutsideTheSteps() {
    String remedy = "Derive the stub again with: ./workshop reset " + exercise.name();

    assertThat(exercise.attempt().files()).as(remedy).isEqualTo(Stub.of(exercise).files());
    assertThat(exercise.attempt().pom()).as(remedy).isEqualTo(Stub.pom(exercise));
  }

  @Test
  void isAModuleOfBothBuilds() {
    for (Path folder : List.of(exercise.folder(), exercise.solutionFolder())) {
      assertThat(folder.resolveSibling("pom.xml"))
          .content(UTF_8)
          .contains("<module>" + exercise.name() + "</module>");
    }
  }

  @Test
  void namesTopicsThatAreDefinedOnce() {
    assertThat(exercise.topics()).as("the topics in its topics.txt").doesNotHaveDuplicates();
    assertThat(!exercise.topics().isEmpty() || exercise.asksForTests())
        .as("it has a topic in its topics.txt, unless the attendee writes tests")
        .isTrue();
  }

  @Test
  void namesEachFeatureThatItNeedsOnce() {
    assertThat(exercise.needs()).map(Feature::name).doesNotHaveDuplicates();
  }

  @Test
  void compilesAndAsksForStepOne() {
    assumeTrue(exercise.hasCheck());
    Verdict verdict = SharedExaminer.get().judge(exercise, exercise.attempt());

    assertThat(verdict.stoppedAt().map(Behaviour::status))
        .as("%s", verdict)
        .contains(Behaviour.Status.TO_DO);
    assertThat(verdict.toString()).contains("Step 1 is next");
  }

  @Test
  void taskDescribesEachStepAndHasThreeHints() throws IOException {
    Task task = exercise.task();
    List<Step> steps =
        Step.in(exercise.solution()).stream()
            .sorted(Comparator.comparingInt(Step::number))
            .toList();

    assertThat(steps.stream().map(Step::number))
        .containsExactlyElementsOf(IntStream.rangeClosed(1, task.steps().size()).boxed().toList());
    steps.forEach(step ->
        assertThat(task.steps().get(step.number() - 1)).startsWith("**" + step.title() + ".** "));
    assertThat(task.hints()).hasSize(3);
    assertThat(Files.readString(exercise.folder().resolve("README.md")))
        .contains("## Expected output", "## Extra credit");
  }

  @Test
  void leavesTenToFortyLinesToWrite() {
    long lines =
        Step.in(exercise.solution()).stream()
            .flatMap(step -> step.code().lines())
            .filter(line -> !line.isBlank() && !line.strip().startsWith("//"))
            .count();

    assertThat(lines).as("lines of code between the marks of the steps").isBetween(10L, 40L);
  }

  @Test
  void hasOneMainMethod() {
    assertThat(exercise.solution().files().values())
        .filteredOn(text -> text.contains("void main("))
        .hasSize(1);
  }
}
