package workshop.cli;

import picocli.CommandLine.Command;

@Command(name = "list", description = "Show every exercise and its state.")
final class ListCommand implements Runnable {
  @Override
  public void run() {
    CommandContext context = CommandContext.open();
    Pages pages = new Pages(context);
    CommandContext.print(context.course().exercises().stream().map(pages::listed).toList());
    System.out.println();
    System.out.println(pages.progressBar());
  }
}
