package workshop.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import workshop.checks.course.Exercise;
import workshop.support.SetupException;

@Command(name = "reset", description = "Put the stub back. Your version is saved first.")
final class ResetCommand implements Callable<Integer> {
  @Mixin ExerciseChoice choice = new ExerciseChoice();

  @Option(names = "--yes", description = "With --all, do not ask first.")
  boolean yes;

  @Override
  public Integer call() throws IOException {
    CommandContext context = CommandContext.open();
    List<Exercise> exercises = choice.in(context);
    if (choice.all && !yes && !isConfirmed(exercises.size())) {
      System.out.println("Nothing was reset.");
      return 0;
    }
    exercises.forEach(exercise -> CommandContext.print(new Pages(context).reset(exercise)));
    return 0;
  }

  private static boolean isConfirmed(int count) throws IOException {
    System.out.print("Reset all " + count + " exercises? Your versions are saved first. [y/N] ");
    System.out.flush();
    String answer = new BufferedReader(new InputStreamReader(System.in, UTF_8)).readLine();
    if (answer == null) {
      System.out.println();
      throw new SetupException(
          "There was no answer, so nothing was reset.",
          "In a script: ./workshop reset --all --yes");
    }
    return answer.strip().matches("(?i)y|yes");
  }
}
