package workshop.cluster;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import workshop.support.Port;
import workshop.support.SetupException;
import workshop.workspace.Workspace;

/** Finds a workspace's cluster, whether local or in Compose, or starts one. */
public final class Clusters {
  private static final List<Integer> SIZES = List.of(1, 3);

  private final Workspace workspace;
  private final int firstPort;
  private final String docker;

  /** The first port is {@code Settings.brokerPort()} for the attendee's cluster. */
  public Clusters(Workspace workspace, int firstPort) {
    this(workspace, firstPort, ComposeProject.engineOn(System.getenv().getOrDefault("PATH", "")));
  }

  Clusters(Workspace workspace, int firstPort, String docker) {
    this.workspace = workspace;
    this.firstPort = firstPort;
    this.docker = docker;
  }

  /** The cluster that was brought up and not taken down. Any of its nodes may be stopped. */
  public Optional<Cluster> find() {
    Optional<LocalCluster> local = LocalCluster.current(workspace);
    if (local.filter(LocalCluster::isRunning).isPresent()) {
      return Optional.of(local.get());
    }
    return inCompose().or(() -> local);
  }

  public Cluster require() {
    return find()
        .orElseThrow(() ->
            new SetupException(
                "No workshop cluster is running.", "Start one with: ./workshop cluster up"));
  }

  /** Brings up the cluster that is there, whatever its size, or else one local broker. */
  public Cluster up() {
    Optional<Cluster> found = find();
    return up(found, found.map(cluster -> cluster.brokers().size()).orElse(1));
  }

  public Cluster up(int brokers) {
    requireKnownSize(brokers);
    return up(find(), brokers);
  }

  private Cluster up(Optional<Cluster> found, int brokers) {
    Cluster cluster =
        found
            .filter(ComposeCluster.class::isInstance)
            .orElseGet(() -> new LocalCluster(workspace, brokers, firstPort));
    if (cluster.brokers().size() != brokers) {
      throw otherSizeRuns(cluster.brokers().size(), brokers);
    }
    cluster.up();
    return cluster;
  }

  /** Takes down the local clusters of both sizes, for when {@link #find} names neither. */
  public void downLocal(boolean volumes) {
    SIZES.forEach(size -> new LocalCluster(workspace, size, firstPort).down(volumes));
  }

  private Optional<Cluster> inCompose() {
    Optional<String> answering =
        IntStream.range(firstPort, firstPort + 3)
            .filter(port -> Port.probe(port) == Port.KAFKA)
            .mapToObj(ClusterId::at)
            .findFirst();
    for (int size : SIZES) {
      ComposeCluster cluster = new ComposeCluster(workspace, size, firstPort, docker);
      if (answering
          .map(ClusterId.ofCompose(size)::equals)
          .orElseGet(() -> cluster.isStopped() || cluster.isStarting())) {
        return Optional.of(cluster);
      }
    }
    return Optional.empty();
  }

  static void requireKnownSize(int brokers) {
    if (!SIZES.contains(brokers)) {
      throw new SetupException(
          "A cluster has 1 or 3 brokers, not " + brokers + ".",
          "Try: ./workshop cluster up --brokers 3");
    }
  }

  static SetupException otherSizeRuns(int running, int wanted) {
    return new SetupException(
        "A cluster of %s is up, and both sizes use the same port."
            .formatted(running == 1 ? "1 broker" : running + " brokers"),
        "Run ./workshop cluster down (its data stays), then: ./workshop cluster up --brokers "
            + wanted);
  }
}
