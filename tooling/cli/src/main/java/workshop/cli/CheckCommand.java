package workshop.cli;

import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import workshop.checks.course.Exercise;
import workshop.checks.course.Sources;
import workshop.checks.harness.Conditions;
import workshop.checks.harness.Examiner;
import workshop.checks.verdict.Verdict;
import workshop.room.RoomLink;

@Command(name = "check", description = "Check an exercise once, on a private broker.")
final class CheckCommand implements Callable<Integer> {
  @Mixin ExerciseChoice choice = new ExerciseChoice();

  @Option(names = "--solution", description = "Check the solution instead of your code.")
  boolean solution;

  @Option(
      names = "--debug",
      description = "Wait for a debugger at each start of the program, with time limits off.")
  boolean debug;

  @Option(names = "--output", description = "After a failure, show all that the program printed.")
  boolean output;

  @Override
  public Integer call() {
    CommandContext context = CommandContext.open();
    Pages pages = new Pages(context);
    List<Exercise> exercises = choice.in(context);
    ClassArchives archives = new ClassArchives(context.workspace());
    if (choice.all) {
      archives.makeFirst();
      exercises = context.course().withChecks();
    }
    int passed = 0;
    try (RoomLink _ = new RoomLink(context.workspace());
        Examiner examiner = new Examiner(context.workspace())) {
      for (Exercise exercise : exercises) {
        System.out.println(pages.title(exercise));
        Sources sources = solution ? exercise.solution() : exercise.attempt();
        Verdict verdict = judge(examiner, pages, exercise, sources);
        if (!solution) {
          context.progress().record(exercise, sources, verdict);
        }
        passed += verdict.passed() ? 1 : 0;
        if (choice.all) {
          System.out.println();
        }
      }
    }
    if (choice.all) {
      System.out.println(passed + " of " + exercises.size() + " exercises pass.");
    }
    archives.makeAfterwards();
    return passed == exercises.size() ? 0 : 1;
  }

  private Verdict judge(Examiner examiner, Pages pages, Exercise exercise, Sources sources) {
    Conditions given = debug ? Conditions.debugging() : Conditions.ORDINARY;
    try (VerdictPrinter printer = new VerdictPrinter(pages)) {
      Verdict verdict =
          examiner.judge(
              exercise,
              sources,
              new Conditions(given.cancelled(), given.debuggerNeeded(), printer::print));
      String arguments = exercise.number() + (solution ? " --solution" : "");
      printer.print(
          exercise,
          verdict,
          output ? pages.output(verdict) : pages.howToSeeOutput(verdict, arguments));
      return verdict;
    }
  }
}
