package workshop.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import workshop.support.Port;
import workshop.workspace.FreePorts;

/**
 * Does an engine's part for a Compose file, with JVMs for containers. Only host names, ports and
 * folders change: each port of a container becomes a free one on loopback, and each volume a
 * folder.
 */
final class ComposeStandIn implements AutoCloseable {
  /** A listener, a quorum voter, or where bash connects. */
  private static final Pattern ADDRESS =
      Pattern.compile("(?<=://|@)([\\w.-]*):(\\d+)|(?<=/dev/tcp/)127\\.0\\.0\\.1/(\\d+)");

  private final Map<String, ComposeService> services;
  private final Path folder;
  private final Map<String, ComposeContainer> containers = new TreeMap<>();

  /** By the address in the file: broker-2:19092 between containers, 127.0.0.1:9093 on the host. */
  private final Map<String, Integer> localPorts = new HashMap<>();

  ComposeStandIn(Map<String, ComposeService> services, Path folder) throws IOException {
    this.services = services;
    this.folder = folder;
    assignPorts();
    for (var entry : services.entrySet()) {
      String name = entry.getKey();
      Map<String, String> environment = new HashMap<>(entry.getValue().environment());
      environment.replaceAll((variable, value) -> relocate(name, value));
      List<String> healthCheck =
          entry.getValue().healthcheck().test().stream().map(word -> relocate(name, word)).toList();
      containers.put(name, new ComposeContainer(folder.resolve(name), environment, healthCheck));
    }
  }

  /** As {@code docker compose up --wait}. */
  void up() {
    for (boolean dependent : List.of(false, true)) {
      List<ComposeContainer> together =
          services.keySet().stream()
              .filter(name -> services.get(name).dependsOn().isEmpty() != dependent)
              .map(containers::get)
              .toList();
      together.forEach(ComposeContainer::start);
      together.forEach(ComposeContainer::awaitHealthy);
    }
  }

  ComposeContainer container(String name) {
    return containers.get(name);
  }

  /** The brokers, on the ports that stand for those that the file publishes. */
  List<Node> brokers() {
    return containers.keySet().stream()
        .filter(name -> !services.get(name).ports().isEmpty())
        .map(name ->
            new Node(
                name,
                Integer.parseInt(services.get(name).environment().get("KAFKA_NODE_ID")),
                localPort(services.get(name).ports().get(0).address())))
        .toList();
  }

  @Override
  public void close() {
    containers.values().forEach(ComposeContainer::kill);
  }

  private void assignPorts() {
    int next = FreePorts.range();
    for (var entry : services.entrySet()) {
      String name = entry.getKey();
      for (String listener : entry.getValue().environment().get("KAFKA_LISTENERS").split(",", -1)) {
        assertThat(listener).as("reachable from outside its container").matches("\\w+://:\\d+");
        localPorts.put(name + listener.substring(listener.lastIndexOf(':')), next++);
      }
      for (ComposeService.PublishedPort port : entry.getValue().ports()) {
        localPorts.put(port.address(), localPort(name + ":" + port.target()));
      }
    }
  }

  private String relocate(String service, String text) {
    String relocated =
        ADDRESS
            .matcher(text)
            .replaceAll(found -> {
              if (found.group(3) != null) {
                return Port.LOOPBACK + "/" + localPort(service + ":" + found.group(3));
              }
              String host = found.group(1).isEmpty() ? service : found.group(1);
              return Port.LOOPBACK + ":" + localPort(host + ":" + found.group(2));
            });
    for (ComposeService.Volume volume : services.get(service).volumes()) {
      Path local = folder.resolve("volumes").resolve(volume.source());
      relocated = relocated.replace(volume.target(), local.toString());
    }
    return relocated;
  }

  private int localPort(String address) {
    assertThat(localPorts).as("addresses at which a service listens").containsKey(address);
    return localPorts.get(address);
  }
}
