package workshop.checks;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import workshop.checks.course.Exercise;
import workshop.checks.mutants.Mutants;
import workshop.checks.mutants.Search;
import workshop.workspace.Workspace;

/**
 * With {@code -Dmutants}, judges every mutant of every solution. With {@code -Dmutants=REGEX}, only
 * those whose names it matches a part of.
 */
@EnabledIfSystemProperty(named = "mutants", matches = ".*")
class MutantsIT {
  @Test
  void everyMutantIsKilledOrRecordedAsHarmless() {
    // Maven gives a property with no value the value "true".
    Pattern chosen = Pattern.compile(System.getProperty("mutants").replaceFirst("^true$", ""));
    Search search = new Search(SharedExaminer.get()::judge, chosen.asPredicate(), System.out);

    for (Exercise exercise : SharedExaminer.checked()) {
      search.run(exercise, Mutants.of(exercise, Workspace.current()));
    }

    List<String> problems = search.finish();
    assertThat(problems).withFailMessage("%s", String.join("\n", problems)).isEmpty();
    assertThat(search.judged()).as("mutants whose names match %s", chosen).isPositive();
  }
}
