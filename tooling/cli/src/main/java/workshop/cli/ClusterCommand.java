package workshop.cli;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import workshop.checks.course.SavedWork;
import workshop.cluster.Cluster;
import workshop.cluster.Clusters;
import workshop.cluster.ComposeCluster;
import workshop.support.Problems;
import workshop.support.Settings;
import workshop.support.SetupException;
import workshop.support.TerminalText;
import workshop.workspace.ActiveIncident;
import workshop.workspace.Disk;
import workshop.workspace.Workspace;

/** {@code ./workshop cluster}: Compose's verbs, for the local cluster and for Compose's alike. */
@Command(name = "cluster", description = "Start, inspect and stop the workshop's Kafka cluster.")
public final class ClusterCommand {
  private static final String BROKER = "BROKER";
  private static final String NAMES = "broker, or broker-1, broker-2, broker-3 or controller.";
  private static final String ROW = "%-12s%-9s%-18s%s";

  @Command(description = "Start the cluster that you used last, or its brokers that are down.")
  void up(
      @Option(
              names = "--brokers",
              paramLabel = "1|3",
              description = "How many. By default, as many as last time, or else 1.")
          @Nullable Integer brokers,
      @Option(names = "--local", description = "Do not use Compose, even if you did last time.")
          boolean local) {
    // After an update this is often the first command, and git clean may be the next.
    SavedWork.folderOf(Workspace.current());
    if (brokers != null || local) {
      requireNoIncident();
    }
    Cluster cluster = clusters().up(brokers, local);
    System.out.printf(
        "Kafka is ready at %s (%s).%n", cluster.bootstrapServers(), describe(cluster));
    Settings.load()
        .chosenServers()
        .filter(_ -> ActiveIncident.in(Workspace.current()).isEmpty())
        .ifPresent(servers ->
            System.out.printf(
                "Your programs use %s instead, as KAFKA_BOOTSTRAP_SERVERS or WORKSHOP_CLIENT_CONFIG says.%n",
                TerminalText.printable(servers)));
    new ClassArchives(Workspace.current()).makeAfterwards();
  }

  @Command(aliases = "status", description = "Show which brokers run.")
  void ps() {
    Optional<Cluster> cluster = clusters().find();
    if (cluster.isEmpty()) {
      System.out.println("No workshop cluster is running. Start one with: ./workshop cluster up");
      return;
    }
    var nodes = cluster.get().ps();
    System.out.println(ROW.formatted("NAME", "STATE", "ADDRESS", "PID"));
    for (Cluster.Status status : nodes) {
      System.out.println(
          ROW.formatted(
              status.node().name(),
              status.running() ? "running" : "stopped",
              // The controller serves no client, and Compose does not publish its port.
              status.node().isBroker() ? status.node().address() : "-",
              status.pid().isPresent() ? Long.toString(status.pid().getAsLong()) : "-"));
    }
    Disk.ifFull(Workspace.current().state())
        .ifPresent(full -> System.out.println(Problems.explain(full)));
  }

  @Command(description = "Shut one broker down cleanly.")
  void stop(@Parameters(paramLabel = BROKER, description = NAMES) String broker) {
    Cluster cluster = clusters().require();
    cluster.stop(broker);
    reportDown(cluster.node(broker).name(), "stopped");
  }

  @Command(description = "End one broker immediately, as a crash would.")
  void kill(@Parameters(paramLabel = BROKER, description = NAMES) String broker) {
    Cluster cluster = clusters().require();
    cluster.kill(broker);
    reportDown(cluster.node(broker).name(), "killed");
  }

  @Command(description = "Start one broker again, and wait until it has caught up.")
  void start(@Parameters(paramLabel = BROKER, description = NAMES) String broker) {
    Cluster cluster = clusters().require();
    cluster.start(broker);
    System.out.println(cluster.node(broker).name() + " is running.");
  }

  @Command(description = "Print one broker's log.")
  void logs(
      @Option(
              names = {"-f", "--follow"},
              description = "Keep printing until Ctrl-C.")
          boolean follow,
      @Parameters(paramLabel = BROKER, description = NAMES) String broker) {
    clusters().require().logs(broker, follow, ClusterCommand::printLogLine);
  }

  @Command(description = "Stop the cluster. Its topics stay, unless you add --volumes.")
  void down(
      @Option(
              names = {"-v", "--volumes"},
              description = "Also delete the topics and groups of the cluster that was used last.")
          boolean volumes) {
    requireNoIncident();
    if (volumes) {
      System.out.println(
          clusters()
              .deleteLastUsed()
              .map(ClusterCommand::describe)
              .map("The cluster that was used last (%s) is down. Its data is deleted."::formatted)
              .orElse("No workshop cluster was running, and there is no data to delete."));
    } else if (clusters().down().isPresent()) {
      System.out.println("The cluster is down. Its data is kept.");
    } else {
      System.out.println("No workshop cluster was running.");
    }
  }

  private static String describe(Cluster cluster) {
    int size = cluster.brokers().size();
    return (size == 1 ? "1 broker" : size + " brokers")
        + (cluster instanceof ComposeCluster ? ", started by Docker Compose" : "");
  }

  private static void printLogLine(String line) {
    System.out.println(TerminalText.printable(line));
    // A JVM ignores SIGPIPE, so "logs --follow | grep -m1 ..." would otherwise never end.
    if (System.out.checkError()) {
      System.exit(0);
    }
  }

  private static void reportDown(String name, String how) {
    System.out.printf(
        "%s is %s. Bring it back with: ./workshop cluster start %s%n", name, how, name);
  }

  /** For what could be meant for either cluster, and cannot be undone on the wrong one. */
  private static void requireNoIncident() {
    if (ActiveIncident.in(Workspace.current()).isPresent()) {
      throw new SetupException(
          "An incident is on, so this would change its cluster. Nothing was changed.",
          "End it first, and then commands use your own cluster again: ./workshop incident end");
    }
  }

  private static Clusters clusters() {
    Optional<ActiveIncident> incident = ActiveIncident.in(Workspace.current());
    if (incident.isPresent()) {
      System.err.println(incident.get().temporaryCluster().notice());
      return new Clusters(incident.get().cluster(), incident.get().brokerPort());
    }
    return new Clusters(Workspace.current(), Settings.load().brokerPort());
  }
}
