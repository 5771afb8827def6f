package workshop.cli;

import picocli.CommandLine.Command;
import workshop.checks.course.Syllabus;
import workshop.support.TerminalText;

@Command(
    name = "list",
    description =
        "Show your course's exercises and their states, and the incidents that you have solved.")
final class ListCommand implements Runnable {
  @Override
  public void run() {
    CommandContext context = CommandContext.open().followingTheList();
    Pages pages = new Pages(context);
    Syllabus syllabus = context.syllabus();
    CommandContext.print(syllabus.path().stream().map(pages::listed).toList());
    System.out.println();
    syllabus.incidents().stream()
        .filter(incident -> !syllabus.path().contains(incident))
        .filter(context.progress()::isDone)
        .forEach(incident -> System.out.println(pages.listed(incident)));
    syllabus
        .file()
        .map(file -> "This is the course in " + TerminalText.printable(CommandContext.shown(file)))
        .ifPresent(System.out::println);
    System.out.println(pages.progressBar());
  }
}
