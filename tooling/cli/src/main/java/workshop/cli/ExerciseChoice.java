package workshop.cli;

import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import workshop.checks.course.Exercise;
import workshop.support.SetupException;

/** NAME or --all. */
final class ExerciseChoice {
  @Parameters(
      arity = "0..1",
      paramLabel = "NAME",
      description = ExerciseName.DESCRIPTION,
      completionCandidates = ExerciseName.All.class)
  @Nullable String name;

  @Option(names = "--all", description = "Every exercise.")
  boolean all;

  List<Exercise> in(CommandContext context) {
    if (all == (name != null)) {
      throw new SetupException(
          "Give either an exercise or --all.", "See their names and numbers with: ./workshop list");
    }
    return name == null ? context.course().exercises() : List.of(context.course().find(name));
  }
}
