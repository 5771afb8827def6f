package workshop.checks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import workshop.checks.catalogue.Entry;
import workshop.checks.course.Exercise;
import workshop.checks.course.Sources;
import workshop.checks.harness.Conditions;
import workshop.checks.verdict.Diagnosis;
import workshop.checks.verdict.Drilling;
import workshop.checks.verdict.Verdict;

class DrillsIT {
  private static final Exercise EXERCISE = SharedExaminer.COURSE.find("9");

  private final List<Drilling> progress = new ArrayList<>();

  @RepeatedTest(3)
  void theSameSourceGivesTheSameStoryWithoutWaitingForTheOtherDrills() {
    Verdict verdict =
        SharedExaminer.get()
            .judge(
                EXERCISE,
                mistake("leaves the batch at a stop"),
                new Conditions(() -> false, null, progress::add));

    Diagnosis diagnosis = verdict.diagnosis().orElseThrow();
    assertThat(diagnosis.seen()).isEqualTo("After Ctrl-C, the program lost 4 payments.");
    assertThat(diagnosis.evidence())
        .containsExactly(
            "poll      P0: 0 1 2   P1: 0 1",
            ">>> Ctrl-C, as in a deployment",
            "booked    P0: 0",
            "commit    P0 at 3   P1 at 2",
            "restart   from P0 at 3   P1 at 2",
            "LOST      P0: 1 2   P1: 0 1");
    assertThat(verdict.output()).filteredOn(line -> line.startsWith("booked")).hasSize(5);
    assertThat(progress.get(0).quick().passed()).isTrue();
    Drilling last = progress.getLast();
    assertThat(last.done()).isLessThan(last.total() / 2);
  }

  @Test
  void aSaveCancelsThemAndLeavesNoProcess() {
    Conditions cancelledSoon = new Conditions(() -> progress.size() > 3, null, progress::add);

    assertThatThrownBy(
            () -> SharedExaminer.get().judge(EXERCISE, EXERCISE.solution(), cancelledSoon))
        .isInstanceOf(CancellationException.class);

    assertThat(progress).hasSize(4);
    assertThat(CatalogueIT.leftovers()).isEmpty();
  }

  private static Sources mistake(String title) {
    return Entry.of(EXERCISE).stream()
        .filter(entry -> entry.title().startsWith(title))
        .findFirst()
        .orElseThrow()
        .sources();
  }
}
