package workshop.cli;

import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import workshop.dashboard.Dashboard;
import workshop.support.Settings;
import workshop.workspace.TemporaryCluster;
import workshop.workspace.Wait;

@Command(name = "dashboard", description = "Serve a live, read-only picture of the cluster.")
final class DashboardCommand implements Runnable {
  private static final long LOOK_EVERY_MS = 500;

  @Option(names = "--port", paramLabel = "PORT", description = "On loopback. 8080 by default.")
  int port = 8080;

  /** The page stays at its address, and shows an incident's or a lab's cluster while that is on. */
  @Override
  public void run() {
    CommandContext context = CommandContext.open().followingTheList();
    for (boolean first = true; ; first = false) {
      Optional<TemporaryCluster> temporary = TemporaryCluster.in(context.workspace());
      try (Dashboard dashboard = open(context, temporary, port)) {
        port = dashboard.port();
        if (first) {
          System.out.println("The dashboard is at " + dashboard.url());
          System.out.println("Ctrl-C stops it.");
        }
        if (temporary.isPresent() || !first) {
          System.out.println(
              temporary
                  .map(TemporaryCluster::notice)
                  .orElse("That is over, so this shows your own cluster."));
        }
        while (TemporaryCluster.in(context.workspace()).equals(temporary)) {
          Wait.pause(LOOK_EVERY_MS);
        }
      }
    }
  }

  static Dashboard open(CommandContext context, Optional<TemporaryCluster> temporary, int port) {
    return new Dashboard(
        temporary.map(TemporaryCluster::workspace).orElse(context.workspace()),
        temporary.map(it -> Settings.overriding(it.variables())).orElseGet(Settings::load),
        port,
        () ->
            context.syllabus().exercises().stream()
                .map(exercise ->
                    new Dashboard.Exercise(exercise.name(), context.progress().isDone(exercise)))
                .toList());
  }
}
