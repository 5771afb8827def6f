package workshop.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "hint", description = "Show the next hint for the step that is failing.")
final class HintCommand implements Runnable {
  @Mixin ExerciseName exercise = new ExerciseName();

  @Override
  public void run() {
    CommandContext context = CommandContext.open();
    CommandContext.print(new Pages(context).nextHint(exercise.in(context)));
  }
}
