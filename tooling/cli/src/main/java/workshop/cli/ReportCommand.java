package workshop.cli;

import java.time.Instant;
import picocli.CommandLine.Command;
import workshop.checks.course.Syllabus;
import workshop.room.Report;

@Command(name = "report", description = "Print how far you are, to paste into a chat.")
final class ReportCommand implements Runnable {
  @Override
  public void run() {
    CommandContext context = CommandContext.open();
    Syllabus listed = context.followingTheList().syllabus();
    CommandContext.print(Report.of(context.workspace(), context.syllabus(), listed, Instant.now()));
  }
}
