package workshop.cli;

import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import workshop.checks.course.Exercise;
import workshop.checks.course.NewExercise;

@Command(name = "new", description = "Make a small working exercise, to change into your own.")
final class NewCommand implements Runnable {
  @Parameters(paramLabel = "NN-name", description = "Its folder's name, such as 40-order-totals.")
  String name = "";

  @Override
  public void run() {
    Exercise exercise = NewExercise.named(name, CommandContext.open().workspace().root());
    CommandContext.print(
        List.of(
            "Made " + exercise + ".",
            "  solution, check and topics  " + CommandContext.shown(exercise.solutionFolder()),
            "  README and stub             " + CommandContext.shown(exercise.folder()),
            "",
            "Check the solution with: ./workshop check " + exercise.number() + " --solution",
            "After a change, derive the stub with: ./workshop reset " + exercise.number(),
            "The rules are in docs/instructors/adding-an-exercise.md"));
  }
}
