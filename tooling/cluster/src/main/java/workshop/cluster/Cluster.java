package workshop.cluster;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import workshop.support.SetupException;
import workshop.support.TerminalText;

/**
 * The workshop's cluster, however it was started. {@link Clusters} finds it. What the user can fix
 * is thrown as a {@link SetupException}.
 */
public interface Cluster {
  /** How one node is. Only a local node that runs has a process id. */
  record Status(Node node, boolean running, OptionalLong pid) {}

  /** The brokers, and then the controller if it is its own node. */
  List<Node> nodes();

  /** Starts what is down, and returns when a record can be produced and a group be joined. */
  void up();

  List<Status> ps();

  /** Shuts a node down cleanly: a broker first hands its partitions to the others. */
  void stop(String name);

  /** Ends a node immediately, as a crash would. */
  void kill(String name);

  /** Starts a node, and returns when it has caught up with the others. */
  void start(String name);

  /** Hands over a node's log line by line. Following continues until the thread is interrupted. */
  void logs(String name, boolean follow, Consumer<String> lines);

  /** Stops every node. The topics stay unless {@code volumes} is set. */
  void down(boolean volumes);

  /** The folder with a broker's partitions, unless it is inside a container. */
  Optional<Path> dataFolder(String name);

  default List<Node> brokers() {
    return nodes().stream().filter(Node::isBroker).toList();
  }

  default List<Node> runningBrokers() {
    return ps().stream().filter(Status::running).map(Status::node).filter(Node::isBroker).toList();
  }

  default String bootstrapServers() {
    return Node.addresses(brokers());
  }

  default Node node(String name) {
    return nodes().stream()
        .filter(node -> node.name().equalsIgnoreCase(name.strip()))
        .findFirst()
        .orElseThrow(() ->
            new SetupException(
                "This cluster has no broker named \"" + TerminalText.printable(name) + "\".",
                "Name one of these: "
                    + nodes().stream().map(Node::name).collect(Collectors.joining(", "))));
  }
}
