package workshop.cli;

import picocli.CommandLine.Command;
import workshop.incidents.IncidentFolder;
import workshop.support.TerminalText;

@Command(
    name = "list",
    description = "Show every exercise and its state, and the incidents that you have solved.")
final class ListCommand implements Runnable {
  @Override
  public void run() {
    CommandContext context = CommandContext.open();
    Pages pages = new Pages(context);
    CommandContext.print(context.course().exercises().stream().map(pages::listed).toList());
    System.out.println();
    IncidentFolder.allIn(context.workspace().root()).stream()
        .map(IncidentFolder::name)
        .filter(context.progress()::isSolved)
        .forEach(name ->
            System.out.printf(
                "%-30s%s%n",
                "incident " + TerminalText.printable(name), context.style().good("solved")));
    System.out.println(pages.progressBar());
  }
}
