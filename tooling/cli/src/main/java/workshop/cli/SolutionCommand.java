package workshop.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "solution", description = "Show how the solution differs from your code.")
final class SolutionCommand implements Runnable {
  @Mixin ExerciseName exercise = new ExerciseName();

  @Override
  public void run() {
    CommandContext context = CommandContext.open();
    CommandContext.print(new Pages(context).diffToSolution(exercise.in(context)));
  }
}
