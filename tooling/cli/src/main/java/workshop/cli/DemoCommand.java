package workshop.cli;

import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import workshop.checks.course.Exercise;
import workshop.checks.harness.Examiner;
import workshop.checks.verdict.Verdict;
import workshop.support.TerminalText;

@Command(
    name = "demo",
    description = "Run every solution on generated data, on a private broker, then clean up.")
final class DemoCommand implements Callable<Integer> {
  @Override
  public Integer call() {
    CommandContext context = CommandContext.open();
    Pages pages = new Pages(context);
    List<Exercise> exercises = context.course().withChecks();
    new ClassArchives(context.workspace()).makeFirst();
    try (Examiner examiner = new Examiner(context.workspace())) {
      for (Exercise exercise : exercises) {
        System.out.println(pages.title(exercise));
        Verdict verdict =
            examiner.demonstrate(
                exercise,
                line -> {
                  String text = "  " + TerminalText.printable(line);
                  System.out.println(line.startsWith("$ ") ? context.style().faint(text) : text);
                });
        if (!verdict.passed()) {
          CommandContext.print(pages.verdict(exercise, verdict, List.of()));
          return 1;
        }
        System.out.println();
      }
    }
    System.out.println(
        "All " + exercises.size() + " solutions ran. The demo's broker and data are gone.");
    System.out.println("Now write them yourself: ./workshop");
    return 0;
  }
}
