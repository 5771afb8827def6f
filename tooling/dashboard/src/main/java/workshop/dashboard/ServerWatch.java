package workshop.dashboard;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletionException;
import org.apache.kafka.clients.admin.DescribeMetadataQuorumOptions;
import org.apache.kafka.common.errors.RetriableException;
import org.jspecify.annotations.Nullable;
import workshop.cluster.Cluster;
import workshop.cluster.Node;
import workshop.dashboard.Topology.Server;
import workshop.dashboard.Topology.State;
import workshop.support.Port;

/**
 * Finds out which servers run. The cluster's metadata is not enough: only the controller changes
 * it, so without one it lists a dead broker forever.
 */
final class ServerWatch {
  private static final Duration BETWEEN_QUORUM_REQUESTS = Duration.ofSeconds(5);

  /** Compose takes long to answer, so the pause is this many times its last answer's time. */
  private static final int PAUSE_FACTOR = 10;

  private volatile Map<Integer, State> probed = Map.of();
  private volatile @Nullable Server controller;
  private long controllerDue = System.nanoTime();
  private @Nullable Link refusedOn;

  /** For a cluster on this machine. */
  void look(Cluster cluster) {
    Map<Integer, State> found = new HashMap<>();
    cluster.brokers().forEach(broker -> found.put(broker.id(), probe(broker)));
    probed = found;
    long start = System.nanoTime();
    if (start - controllerDue >= 0) {
      // Compose does not publish the controller's port.
      Cluster.Status status = cluster.ps().getLast();
      Node node = status.node();
      controller = new Server(node.id(), node.name(), status.running() ? State.UP : State.DOWN);
      controllerDue = start + PAUSE_FACTOR * (System.nanoTime() - start);
    }
  }

  /** For any other, where a broker passes the question on to the controller. */
  void look(Link link) {
    probed = Map.of();
    if (System.nanoTime() - controllerDue < 0 || link.equals(refusedOn)) {
      return;
    }
    // Other requests to that broker wait behind this one, and must not time out.
    var options = new DescribeMetadataQuorumOptions().timeoutMs(link.timeLimitMillis() / 2);
    var answer = link.admin().describeMetadataQuorum(options).quorumInfo();
    try {
      int id = answer.toCompletionStage().toCompletableFuture().join().leaderId();
      controller = new Server(id, "controller " + id, State.UP);
    } catch (CompletionException e) {
      boolean silent = e.getCause() instanceof RetriableException;
      controller = silent ? new Server(Topology.NO_LEADER, "controller", State.UNKNOWN) : null;
      refusedOn = silent ? null : link;
    }
    controllerDue = System.nanoTime() + BETWEEN_QUORUM_REQUESTS.toNanos();
  }

  /** Empty unless the cluster is on this machine. */
  Map<Integer, State> probed() {
    return probed;
  }

  /** What the metadata says, with what has been seen here. */
  Topology correct(Topology reported) {
    Server seen = controller;
    Map<Integer, State> known = probed;
    State ifListed = seen == null || seen.state() == State.UP ? State.UP : State.UNKNOWN;
    return new Topology(
        reported.clusterId(),
        reported.brokers().stream()
            .map(it ->
                it.state() == State.UP
                    ? new Server(it.id(), it.name(), known.getOrDefault(it.id(), ifListed))
                    : it)
            .toList(),
        seen,
        reported.topics(),
        reported.coordinators());
  }

  private static State probe(Node broker) {
    return switch (Port.probe(broker.port())) {
      case KAFKA -> State.UP;
      case SILENT -> State.UNKNOWN;
      case FREE, TLS, OTHER -> State.DOWN;
    };
  }
}
