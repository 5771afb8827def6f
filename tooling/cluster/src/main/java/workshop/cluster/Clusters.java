package workshop.cluster;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import workshop.cluster.UsedClusters.Choice;
import workshop.support.Port;
import workshop.support.SetupException;
import workshop.workspace.Workspace;

/** Finds a workspace's cluster, whether local or in Compose, or starts one. */
public final class Clusters {
  private static final List<Integer> SIZES = List.of(1, 3);

  private final Workspace workspace;
  private final int firstPort;
  private final String docker;
  private final UsedClusters used;

  /** The first port is {@code Settings.brokerPort()} for the attendee's cluster. */
  public Clusters(Workspace workspace, int firstPort) {
    this(workspace, firstPort, ComposeProject.engineOn(System.getenv().getOrDefault("PATH", "")));
  }

  Clusters(Workspace workspace, int firstPort, String docker) {
    this.workspace = workspace;
    this.firstPort = firstPort;
    this.docker = docker;
    this.used = new UsedClusters(workspace);
  }

  /** The cluster that was brought up and not taken down. Any of its nodes may be stopped. */
  public Optional<Cluster> find() {
    return running().or(this::stopped);
  }

  public Cluster require() {
    return find()
        .orElseThrow(() ->
            new SetupException(
                "No workshop cluster is running.", "Start one with: ./workshop cluster up"));
  }

  /** Brings up the cluster that was used last, or else one local broker. */
  public Cluster up() {
    return up(null, false);
  }

  public Cluster up(int brokers) {
    return up(brokers, false);
  }

  /**
   * Of the clusters that fit, brings up the one that was used last, or else a new local one.
   *
   * @param brokers the size, or null for any
   */
  public Cluster up(@Nullable Integer brokers, boolean onlyLocal) {
    int sizeIfNew = Objects.requireNonNullElse(brokers, 1);
    requireKnownSize(sizeIfNew);
    Optional<Choice> running = running().map(Choice::of);
    Predicate<Choice> fits =
        it -> (brokers == null || it.brokers() == brokers) && !(onlyLocal && it.inCompose());
    if (running.isPresent() && !fits.test(running.get())) {
      throw brokers != null && running.get().brokers() != brokers
          ? otherSizeRuns(running.get().brokers(), brokers)
          : new SetupException(
              "The cluster in Compose is up, and a local one uses the same port.",
              "Run ./workshop cluster down (its data stays), then: ./workshop cluster up --local");
    }
    Cluster cluster =
        clusterOf(running.or(() -> lastUsed(fits)).orElse(new Choice(sizeIfNew, false)));
    if (running.isEmpty() && cluster instanceof ComposeCluster compose) {
      bringBack(compose);
    } else {
      cluster.up();
    }
    return cluster;
  }

  private void bringBack(ComposeCluster cluster) {
    // Otherwise someone else's Kafka would pass for this one.
    cluster.brokers().stream()
        .filter(broker -> Port.probe(broker.port()) == Port.KAFKA)
        .forEach(broker -> PortConflict.requireFree(broker.port(), broker.name()));
    used.note(cluster);
    try {
      cluster.up();
    } catch (SetupException e) {
      throw new SetupException(
          String.valueOf(e.getMessage()),
          "You last used Compose. For a local cluster, which has its own topics: ./workshop cluster up --local");
    }
  }

  /** Stops the cluster, and returns it if one was up. */
  public Optional<Cluster> down() {
    Optional<Cluster> found = find();
    found.ifPresentOrElse(cluster -> cluster.down(false), () -> downLocal(false));
    return found;
  }

  /** Deletes the data of the cluster that was used last, and of no other. Returns that cluster. */
  public Optional<Cluster> deleteLastUsed() {
    Optional<Cluster> last = find().or(() -> lastUsed(_ -> true).map(this::requireOwn));
    last.ifPresent(cluster -> {
      // It stays the last, so that the same command again cannot reach the one before it.
      used.note(cluster);
      cluster.down(true);
      // A full disk has room for the note only now.
      used.note(cluster);
    });
    return last;
  }

  /** All copies of the workshop share Compose's volumes. */
  private Cluster requireOwn(Choice choice) {
    if (choice.inCompose() && !used.list().contains(choice)) {
      throw new SetupException(
          "The latest data is in Compose, and may belong to another copy of this workshop. Nothing was deleted.",
          "Look at it with ./workshop cluster up, and then delete it if you still want to.");
    }
    return clusterOf(choice);
  }

  /** Takes down the local clusters of both sizes. */
  public void downLocal(boolean volumes) {
    SIZES.forEach(size -> local(size).down(volumes));
  }

  private Optional<Choice> lastUsed(Predicate<Choice> fits) {
    // Compose's ports are fixed in its files, so with another port the user cannot mean it.
    Predicate<Choice> possible =
        fits.and(it -> !it.inCompose() || compose(it.brokers()).isOnItsPorts());
    return used.list().stream().filter(possible).findFirst().or(() -> lastWrittenTo(possible));
  }

  /** For data that an earlier version wrote, or Compose without any of our commands. */
  private Optional<Choice> lastWrittenTo(Predicate<Choice> possible) {
    return Choice.ALL.stream()
        .filter(possible)
        .flatMap(it ->
            (it.inCompose() ? compose(it.brokers()).lastUse() : local(it.brokers()).lastUse())
                .map(time -> Map.entry(it, time)).stream())
        .max(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey);
  }

  private Optional<Cluster> running() {
    Optional<Cluster> running =
        LocalCluster.current(workspace)
            .filter(LocalCluster::isRunning)
            .map(Cluster.class::cast)
            .or(this::runningInCompose);
    running.ifPresent(used::note);
    return running;
  }

  private Optional<Cluster> runningInCompose() {
    Optional<String> answering =
        IntStream.range(firstPort, firstPort + 3)
            .filter(port -> Port.probe(port) == Port.KAFKA)
            .mapToObj(ClusterId::at)
            .findFirst();
    for (int size : SIZES) {
      ComposeCluster cluster = compose(size);
      if (answering.map(ClusterId.ofCompose(size)::equals).orElseGet(cluster::isStarting)) {
        return Optional.of(cluster);
      }
    }
    return Optional.empty();
  }

  /** One that was never taken down no longer counts once another has been used. */
  private Optional<Cluster> stopped() {
    List<Choice> order = used.list();
    Predicate<Cluster> isLast = it -> order.isEmpty() || order.getFirst().equals(Choice.of(it));
    return SIZES.stream()
        .map(this::compose)
        .filter(cluster -> isLast.test(cluster) && cluster.isStopped())
        .map(Cluster.class::cast)
        .findFirst()
        .or(() -> LocalCluster.current(workspace).filter(isLast));
  }

  private Cluster clusterOf(Choice choice) {
    return choice.inCompose() ? compose(choice.brokers()) : local(choice.brokers());
  }

  private LocalCluster local(int size) {
    return new LocalCluster(workspace, size, firstPort);
  }

  private ComposeCluster compose(int size) {
    return new ComposeCluster(workspace, size, firstPort, docker);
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
