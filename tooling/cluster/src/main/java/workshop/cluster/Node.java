package workshop.cluster;

import java.util.List;
import java.util.stream.Collectors;
import workshop.support.Port;

/**
 * One Kafka server of a cluster.
 *
 * @param name what the user calls it, which is also its Compose service
 * @param id its {@code node.id}
 * @param port where clients reach a broker, or brokers reach the controller
 */
public record Node(String name, int id, int port) {
  static final String CONTROLLER = "controller";
  private static final int CONTROLLER_ID = 100;
  private static final int CONTROLLER_PORT_OFFSET = 5;

  /** A single broker is its own controller. Three have one apart, which is listed last. */
  public static List<Node> layout(int brokers, int firstPort) {
    return brokers == 1
        ? List.of(new Node("broker", 1, firstPort))
        : List.of(
            new Node("broker-1", 1, firstPort),
            new Node("broker-2", 2, firstPort + 1),
            new Node("broker-3", 3, firstPort + 2),
            new Node(CONTROLLER, CONTROLLER_ID, controllerPort(firstPort)));
  }

  public static int controllerPort(int firstPort) {
    return firstPort + CONTROLLER_PORT_OFFSET;
  }

  static String addresses(List<Node> nodes) {
    return nodes.stream().map(Node::address).collect(Collectors.joining(","));
  }

  public boolean isBroker() {
    return !name.equals(CONTROLLER);
  }

  public String address() {
    return Port.LOOPBACK + ":" + port;
  }
}
