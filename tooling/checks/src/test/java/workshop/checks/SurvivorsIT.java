package workshop.checks;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import workshop.checks.course.Exercise;
import workshop.checks.mutants.Mutants;
import workshop.checks.mutants.Search;
import workshop.checks.mutants.Survivor;
import workshop.workspace.Workspace;

@Tag("maintainers")
class SurvivorsIT {
  @Test
  void eachRecordNamesAMutantAndGivesAReason() {
    List<String> faults = new ArrayList<>();
    for (Exercise exercise : SharedExaminer.checked()) {
      List<Survivor> records = Survivor.of(exercise);
      if (!records.isEmpty()) {
        faults.addAll(
            Search.faultsInRecord(exercise, records, Mutants.of(exercise, Workspace.current())));
      }
    }

    assertThat(faults).isEmpty();
  }
}
