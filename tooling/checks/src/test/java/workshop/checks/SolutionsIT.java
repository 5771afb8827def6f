package workshop.checks;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import workshop.checks.course.Exercise;
import workshop.checks.verdict.Verdict;

class SolutionsIT {
  @BeforeAll
  static void startBroker() {
    SharedExaminer.get();
  }

  @ParameterizedTest
  @MethodSource("workshop.checks.SharedExaminer#checked")
  void solutionPassesItsCheck(Exercise exercise) {
    Verdict verdict = SharedExaminer.get().judge(exercise, exercise.solution());

    assertThat(verdict.passed()).as("%s%n%s%n", exercise, verdict).isTrue();
    assertThat(verdict.behaviours()).hasSizeGreaterThan(2);
  }
}
