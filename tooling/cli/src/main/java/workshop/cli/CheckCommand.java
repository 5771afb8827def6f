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

@Command(name = "check", description = "Judge an exercise once, on a private broker.")
final class CheckCommand implements Callable<Integer> {
  @Mixin ExerciseChoice choice = new ExerciseChoice();

  @Option(names = "--solution", description = "Judge the solution instead of your code.")
  boolean solution;

  @Option(
      names = "--debug",
      description = "Wait for a debugger at each start of the program, with time limits off.")
  boolean debug;

  @Override
  public Integer call() {
    Desk desk = Desk.open();
    Pages pages = new Pages(desk);
    List<Exercise> exercises = choice.in(desk);
    int passed = 0;
    try (Examiner examiner = new Examiner(desk.workspace())) {
      for (Exercise exercise : exercises) {
        System.out.println(pages.title(exercise));
        Sources sources = solution ? exercise.solution() : exercise.attempt();
        Verdict verdict =
            examiner.judge(exercise, sources, debug ? Conditions.debugging() : Conditions.ORDINARY);
        Desk.print(pages.verdict(exercise, verdict));
        if (!solution) {
          desk.progress().record(exercise, sources, verdict.passed());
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
    return passed == exercises.size() ? 0 : 1;
  }
}
