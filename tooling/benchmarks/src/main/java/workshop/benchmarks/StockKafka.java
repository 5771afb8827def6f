package workshop.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.kafka.common.Uuid;
import workshop.cluster.Node;
import workshop.cluster.Readiness;
import workshop.support.Port;
import workshop.workspace.FreePorts;
import workshop.workspace.StateFiles;
import workshop.workspace.Wait;

/** Kafka as its download runs it: {@link StockScripts} and the stock settings, on loopback. */
final class StockKafka implements AutoCloseable {
  /** Besides roles, addresses and folders, the sample files in Kafka's config/ change only this. */
  private static final String STOCK_SETTINGS =
      """
      offsets.topic.replication.factor=1
      transaction.state.log.replication.factor=1
      transaction.state.log.min.isr=1
      share.coordinator.state.topic.replication.factor=1
      share.coordinator.state.topic.min.isr=1
      """;

  /** Some checks ask for quick heartbeats in their own group. These only allow that. */
  private static final String QUICK_HEARTBEATS_ALLOWED =
      """
      group.consumer.min.heartbeat.interval.ms=50
      group.share.min.heartbeat.interval.ms=50
      """;

  private final Sandbox sandbox;
  private final StockScripts scripts;
  private final Path home;
  private final List<Node> nodes;
  private final Map<Node, Process> servers = new LinkedHashMap<>();

  /** Writes the settings for 1 broker, or for 3 and a controller, and starts nothing yet. */
  StockKafka(Sandbox sandbox, int brokers) throws IOException {
    this.sandbox = sandbox;
    scripts = new StockScripts(sandbox);
    home = sandbox.newFolder();
    nodes = Node.layout(brokers, FreePorts.range());
    for (Node node : nodes) {
      Files.createDirectories(folder(node).resolve("logs"));
      Files.writeString(folder(node).resolve("server.properties"), settings(node));
    }
  }

  /** Formats and starts all nodes at once, and waits as {@code cluster up} does. */
  void start() throws IOException, InterruptedException {
    String clusterId = Uuid.randomUuid().toString();
    List<Process> formats = new ArrayList<>();
    for (Node node : nodes) {
      formats.add(launch(node, format(node, clusterId)));
    }
    for (int i = 0; i < nodes.size(); i++) {
      Node node = nodes.get(i);
      if (formats.get(i).waitFor() != 0) {
        throw Sandbox.failure("Formatting the stock " + node.name(), output(node));
      }
      servers.put(node, launch(node, scripts.server(folder(node))));
    }
    for (Node node : nodes) {
      if (!Wait.TO_START.until(() -> hasStarted(node))) {
        throw Sandbox.failure("The stock " + node.name(), output(node));
      }
    }
    try (Readiness readiness = new Readiness(brokers())) {
      readiness.await(true, this::requireAlive);
    }
  }

  String bootstrapServers() {
    return brokers().stream().map(Node::address).collect(Collectors.joining(","));
  }

  List<Long> pids() {
    return servers.values().stream().map(Process::pid).toList();
  }

  @Override
  public void close() {
    servers.values().forEach(server -> server.destroyForcibly().onExit().join());
    StateFiles.delete(home);
  }

  private String settings(Node node) {
    String controller = Port.LOOPBACK + ":" + Node.controllerPort(nodes.get(0).port());
    List<String> roles = new ArrayList<>();
    List<String> listeners = new ArrayList<>();
    if (node.isBroker()) {
      roles.add("broker");
      listeners.add("PLAINTEXT://" + node.address());
    }
    if (isController(node)) {
      roles.add("controller");
      listeners.add("CONTROLLER://" + controller);
    }
    return STOCK_SETTINGS
        + QUICK_HEARTBEATS_ALLOWED
        + String.join(
            "\n",
            "node.id=" + node.id(),
            "process.roles=" + String.join(",", roles),
            "listeners=" + String.join(",", listeners),
            "advertised.listeners=" + String.join(",", listeners),
            "controller.listener.names=CONTROLLER",
            "controller.quorum.bootstrap.servers=" + controller,
            "log.dirs=data");
  }

  private ProcessBuilder format(Node node, String clusterId) {
    return scripts
        .tool(
            StockScripts.TOOL_HEAP,
            "kafka.tools.StorageTool",
            "format %s --cluster-id=%s --config=server.properties"
                .formatted(
                    isController(node) ? "--standalone" : "--no-initial-controllers", clusterId))
        .directory(folder(node).toFile());
  }

  private Process launch(Node node, ProcessBuilder command) throws IOException {
    return sandbox.start(command.redirectErrorStream(true).redirectOutput(output(node).toFile()));
  }

  private boolean hasStarted(Node node) {
    requireAlive();
    return Port.probe(node.port()) == Port.KAFKA;
  }

  private void requireAlive() {
    servers.forEach((node, server) -> {
      if (!server.isAlive()) {
        throw Sandbox.failure("The stock " + node.name(), output(node));
      }
    });
  }

  private boolean isController(Node node) {
    return nodes.size() == 1 || !node.isBroker();
  }

  private List<Node> brokers() {
    return nodes.stream().filter(Node::isBroker).toList();
  }

  private Path folder(Node node) {
    return home.resolve(node.name());
  }

  private Path output(Node node) {
    return folder(node).resolve("output.txt");
  }
}
