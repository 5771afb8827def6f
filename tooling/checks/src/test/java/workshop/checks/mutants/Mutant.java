package workshop.checks.mutants;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import workshop.checks.course.Sources;
import workshop.checks.course.Step;

/**
 * A solution with one mechanical change inside one step.
 *
 * @param name one line, which stays the same when the code around the change moves
 * @param file the one that was changed
 */
public record Mutant(String name, String file, Sources sources) {
  /** All that the operators make, whether or not they compile. */
  static List<Mutant> candidates(Sources solution) {
    List<Mutant> mutants = new ArrayList<>();
    Map<String, Integer> uses = new HashMap<>();
    for (Step step : Step.in(solution)) {
      if (!Sources.isJava(step.file())) {
        continue;
      }
      String text = solution.files().get(step.file());
      for (Change change : Operators.changesIn(JavaFile.parse(text), step)) {
        String name = "step " + step.number() + ", " + change.name();
        int ordinal = uses.merge(name, 1, Integer::sum);
        mutants.add(
            new Mutant(
                ordinal == 1 ? name : name + " #" + ordinal,
                step.file(),
                solution.with(step.file(), change.applyTo(text))));
      }
    }
    return mutants;
  }

  String text() {
    return sources.files().get(file);
  }
}
