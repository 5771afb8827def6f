package workshop.cli;

import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import workshop.dashboard.Dashboard;
import workshop.support.Settings;

@Command(name = "dashboard", description = "Serve a live, read-only picture of the cluster.")
final class DashboardCommand implements Callable<Integer> {
  @Option(names = "--port", paramLabel = "PORT", description = "On loopback. 8080 by default.")
  int port = 8080;

  @Override
  public Integer call() throws InterruptedException {
    CommandContext context = CommandContext.open();
    try (Dashboard dashboard = open(context, port)) {
      System.out.println("The dashboard is at " + dashboard.url());
      System.out.println("Ctrl-C stops it.");
      new CountDownLatch(1).await();
    }
    return 0;
  }

  static Dashboard open(CommandContext context, int port) {
    return new Dashboard(
        context.workspace(),
        Settings.load(),
        port,
        () ->
            context.course().exercises().stream()
                .map(exercise ->
                    new Dashboard.Exercise(exercise.name(), context.progress().isDone(exercise)))
                .toList());
  }
}
