package workshop.cli;

import picocli.CommandLine.Command;

@Command(name = "list", description = "Show every exercise and its state.")
final class ListCommand implements Runnable {
  @Override
  public void run() {
    Desk desk = Desk.open();
    Pages pages = new Pages(desk);
    Desk.print(desk.course().exercises().stream().map(pages::listed).toList());
    System.out.println();
    System.out.println(pages.progressBar());
  }
}
