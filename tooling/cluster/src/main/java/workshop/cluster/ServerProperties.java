package workshop.cluster;

import java.util.List;
import java.util.Map;
import workshop.support.Port;
import workshop.workspace.StateFiles;
import workshop.workspace.Workspace;

/** The settings of a node that runs on this machine: the workshop's tuning, roles and ports. */
final class ServerProperties {
  private ServerProperties() {}

  static Map<String, String> of(Workspace workspace, List<Node> layout, Node node) {
    boolean alone = layout.size() == 1;
    String controller = Port.LOOPBACK + ":" + Node.controllerPort(layout.get(0).port());
    String forClients = "PLAINTEXT://" + node.address();
    String forBrokers = "CONTROLLER://" + controller;

    Map<String, String> config = BrokerSettings.properties(workspace, alone ? 1 : 3);
    StateFiles.read(LocalCluster.overrides(workspace))
        .lines()
        .map(line -> line.split("=", 2))
        .forEach(setting -> config.put(setting[0], setting[1]));
    config.put("node.id", Integer.toString(node.id()));
    config.put("controller.quorum.voters", layout.getLast().id() + "@" + controller);
    config.put("controller.listener.names", "CONTROLLER");
    config.put("listener.security.protocol.map", "PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT");
    if (node.isBroker()) {
      config.put("process.roles", alone ? "broker,controller" : "broker");
      config.put("listeners", alone ? forClients + "," + forBrokers : forClients);
      config.put("advertised.listeners", forClients);
    } else {
      config.put("process.roles", "controller");
      config.put("listeners", forBrokers);
    }
    return config;
  }
}
