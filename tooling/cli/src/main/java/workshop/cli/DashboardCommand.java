package workshop.cli;

import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import workshop.dashboard.Dashboard;
import workshop.support.Settings;
import workshop.workspace.ActiveIncident;
import workshop.workspace.Wait;

@Command(name = "dashboard", description = "Serve a live, read-only picture of the cluster.")
final class DashboardCommand implements Runnable {
  private static final long LOOK_EVERY_MS = 500;

  @Option(names = "--port", paramLabel = "PORT", description = "On loopback. 8080 by default.")
  int port = 8080;

  /** The page stays at its address, and shows an incident's cluster for as long as that is on. */
  @Override
  public void run() {
    CommandContext context = CommandContext.open();
    for (boolean first = true; ; first = false) {
      Optional<ActiveIncident> incident = ActiveIncident.in(context.workspace());
      try (Dashboard dashboard = open(context, incident, port)) {
        port = dashboard.port();
        if (first) {
          System.out.println("The dashboard is at " + dashboard.url());
          System.out.println("Ctrl-C stops it.");
        }
        if (incident.isPresent() || !first) {
          System.out.println(
              incident
                  .map(ActiveIncident::notice)
                  .orElse("The incident is over, so this shows your own cluster."));
        }
        while (ActiveIncident.in(context.workspace()).equals(incident)) {
          Wait.pause(LOOK_EVERY_MS);
        }
      }
    }
  }

  static Dashboard open(CommandContext context, Optional<ActiveIncident> incident, int port) {
    return new Dashboard(
        incident.map(ActiveIncident::cluster).orElse(context.workspace()),
        incident.map(it -> Settings.overriding(it.variables())).orElseGet(Settings::load),
        port,
        () ->
            context.course().exercises().stream()
                .map(exercise ->
                    new Dashboard.Exercise(exercise.name(), context.progress().isDone(exercise)))
                .toList());
  }
}
