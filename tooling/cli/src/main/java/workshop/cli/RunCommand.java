package workshop.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import workshop.checks.course.Exercise;
import workshop.checks.course.Sources;

@Command(name = "run", description = "Run an exercise's program on your cluster.")
final class RunCommand implements Callable<Integer> {
  @Mixin ExerciseName name = new ExerciseName();

  @Option(names = "--solution", description = "Run the solution instead of your code.")
  boolean solution;

  @Parameters(
      index = "1..*",
      paramLabel = "ARGS",
      description = "The program's arguments, after --")
  List<String> arguments = new ArrayList<>();

  @Override
  public Integer call() throws InterruptedException {
    CommandContext context = CommandContext.open();
    Exercise exercise = name.in(context);
    Sources sources = solution ? exercise.solution() : exercise.attempt();
    Optional<ProgramRun> run = ProgramRun.start(context, exercise, sources, arguments, true);
    if (run.isEmpty()) {
      return 1;
    }
    // On Ctrl-C, the prompt comes back only once the program has stopped.
    Runtime.getRuntime().addShutdownHook(new Thread(run.get()::close));
    return run.get().process().waitFor();
  }
}
