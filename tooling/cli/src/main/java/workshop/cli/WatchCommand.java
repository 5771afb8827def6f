package workshop.cli;

import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import workshop.cli.guide.Guide;

@Command(name = "watch", description = "Check one exercise on each save.")
final class WatchCommand implements Callable<Integer> {
  @Mixin ExerciseName exercise = new ExerciseName();

  @Override
  public Integer call() throws InterruptedException {
    CommandContext context = CommandContext.open().followingTheList();
    Guide.watch(context, exercise.in(context));
    return 0;
  }
}
