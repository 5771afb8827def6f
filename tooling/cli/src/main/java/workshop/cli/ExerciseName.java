package workshop.cli;

import java.util.Iterator;
import picocli.CommandLine.Parameters;
import workshop.checks.course.Exercise;

/** The NAME that most commands take. */
final class ExerciseName {
  static final String DESCRIPTION = "An exercise's name or number.";

  @Parameters(
      index = "0",
      paramLabel = "NAME",
      description = DESCRIPTION,
      completionCandidates = All.class)
  String name = "";

  Exercise in(CommandContext context) {
    return context.course().find(name);
  }

  static final class All implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return CommandContext.open().course().exercises().stream().map(Exercise::name).iterator();
    }
  }
}
