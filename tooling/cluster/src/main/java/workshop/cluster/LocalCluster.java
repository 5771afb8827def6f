package workshop.cluster;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import workshop.support.SetupException;
import workshop.workspace.Detached;
import workshop.workspace.Disk;
import workshop.workspace.FreePorts;
import workshop.workspace.StateFiles;
import workshop.workspace.Wait;
import workshop.workspace.Workspace;

/** A cluster of JVMs on this machine. They outlive the command that started them. */
public final class LocalCluster implements Cluster {
  private static final Pattern SIZE_AND_PORT = Pattern.compile("([13]) ([0-9]{1,5})");

  private final Workspace workspace;
  private final int size;
  private final int firstPort;

  /**
   * A cluster with its data under the workspace's state folder.
   *
   * @param firstPort the first of up to six ports; {@link FreePorts#range} finds one
   */
  public LocalCluster(Workspace workspace, int brokers, int firstPort) {
    Clusters.requireKnownSize(brokers);
    this.workspace = workspace;
    this.size = brokers;
    this.firstPort = firstPort;
  }

  /** The cluster that was last brought up and not taken down, though its nodes may be stopped. */
  static Optional<LocalCluster> current(Workspace workspace) {
    Matcher noted = SIZE_AND_PORT.matcher(StateFiles.read(currentFile(workspace)).strip());
    return noted.matches()
        ? Optional.of(
            new LocalCluster(
                workspace, Integer.parseInt(noted.group(1)), Integer.parseInt(noted.group(2))))
        : Optional.empty();
  }

  /** Lays these over the workshop's settings, for each later start of a node in this workspace. */
  public void override(Map<String, String> settings) {
    StateFiles.write(
        overrides(workspace),
        settings.entrySet().stream()
            .map(it -> it.getKey() + "=" + it.getValue())
            .collect(Collectors.joining("\n")));
  }

  static Path overrides(Workspace workspace) {
    return home(workspace).resolve("overrides.properties");
  }

  static Path home(Workspace workspace) {
    return workspace.state().resolve("cluster");
  }

  @Override
  public List<Node> nodes() {
    return Node.layout(size, firstPort);
  }

  @Override
  public void up() {
    exclusively(() -> bringUp(nodes()));
  }

  @Override
  public void start(String name) {
    Node named = node(name);
    // A broker cannot start without the controller.
    exclusively(
        () -> bringUp(nodes().stream().filter(n -> n.equals(named) || !n.isBroker()).toList()));
  }

  @Override
  public List<Status> ps() {
    return nodes().stream().map(this::statusOf).toList();
  }

  @Override
  public void stop(String name) {
    Node named = node(name);
    exclusively(() -> stopAll(List.of(named)));
  }

  @Override
  public void kill(String name) {
    process(node(name)).kill();
  }

  @Override
  public void logs(String name, boolean follow, Consumer<String> lines) {
    process(node(name)).log().read(follow, lines);
  }

  @Override
  public void down(boolean volumes) {
    exclusively(() -> {
      if (volumes) {
        nodes().forEach(node -> process(node).kill());
        deleteData();
      } else {
        stopAll(brokers());
        nodes().forEach(node -> process(node).stop());
      }
      if (current(workspace).filter(noted -> noted.size == size).isPresent()) {
        StateFiles.delete(currentFile(workspace));
      }
    });
  }

  @Override
  public Optional<Path> dataFolder(String name) {
    return Optional.of(process(node(name)).data());
  }

  boolean isRunning() {
    return ps().stream().anyMatch(Status::running);
  }

  /** When a node last wrote to its log or its metadata, unless there is no data. */
  Optional<Instant> lastUse() {
    return nodes().stream()
        .map(this::process)
        .filter(node -> Files.isDirectory(node.data()))
        .flatMap(node ->
            Stream.concat(
                Stream.of(node.log().current().toFile()),
                Stream.ofNullable(node.data().resolve("__cluster_metadata-0").toFile().listFiles())
                    .flatMap(Stream::of)))
        .map(file -> Instant.ofEpochMilli(file.lastModified()))
        .max(Comparator.naturalOrder());
  }

  /** Moves it away first, so that a kill cannot leave half a cluster for the next start. */
  private void deleteData() {
    String id = StateFiles.read(folder().resolve("cluster-id")).strip();
    Path bin = home(workspace).resolve("deleted");
    StateFiles.delete(bin);
    // Windows will not move a folder that a program has open.
    StateFiles.delete(folder().toFile().renameTo(bin.toFile()) ? bin : folder());
    ClusterRegistry.delete(workspace, id);
  }

  private void bringUp(List<Node> wanted) {
    Disk.requireRoom(home(workspace));
    current(workspace).filter(LocalCluster::isRunning).ifPresent(this::requireSameAs);
    wanted.forEach(node -> process(node).finishStopping());
    List<Node> missing = wanted.stream().filter(node -> !process(node).isRunning()).toList();
    missing.forEach(node -> PortConflict.requireFree(node.port(), node.name()));
    if (size == 1 && !missing.isEmpty()) {
      PortConflict.requireFree(Node.controllerPort(firstPort), "the broker's controller");
    }
    StateFiles.write(currentFile(workspace), size + " " + firstPort);
    new UsedClusters(workspace).note(this);
    SegmentNames.migrate(
        missing.stream().map(node -> new SegmentNames(process(node).data())).toList(),
        "See \"Data from another locale\" in docs/reference/troubleshooting.md, or "
            + startEmpty());

    List<Node> expected =
        brokers().stream().filter(n -> wanted.contains(n) || process(n).isRunning()).toList();
    Map<Node, Process> launched = new LinkedHashMap<>();
    try {
      missing.forEach(node -> launched.put(node, launch(node)));
      awaitReady(launched, expected);
    } catch (RuntimeException e) {
      launched.values().forEach(Detached::abandon);
      throw e;
    }
    launched.values().forEach(Detached::release);
  }

  private void requireSameAs(LocalCluster running) {
    if (running.size != size) {
      throw Clusters.otherSizeRuns(running.size, size);
    }
    if (running.firstPort != firstPort) {
      throw new SetupException(
          "The cluster runs on port %d, not on %d.".formatted(running.firstPort, firstPort),
          "Set WORKSHOP_BROKER_PORT=%d, or move it: ./workshop cluster down, then up again."
              .formatted(running.firstPort));
    }
  }

  private Process launch(Node node) {
    Path idFile = folder().resolve("cluster-id");
    if (StateFiles.read(idFile).isBlank()) {
      StateFiles.write(idFile, ClusterId.newLocal());
    }
    return process(node)
        .startDetached(
            NodeProcess.jvm(workspace),
            StateFiles.read(idFile).strip(),
            workspace.owner(),
            ServerProperties.of(workspace, nodes(), node));
  }

  private void awaitReady(Map<Node, Process> launched, List<Node> expected) {
    if (expected.isEmpty()) {
      awaitStart(launched);
      return;
    }
    List<Node> needed =
        nodes().stream().filter(node -> expected.contains(node) || !node.isBroker()).toList();
    // Made first, so that the client's classes load while the nodes boot.
    try (Readiness readiness = new Readiness(expected)) {
      awaitStart(launched);
      readiness.await(expected.size() == size, () -> needed.forEach(this::requireAlive));
    }
  }

  private void awaitStart(Map<Node, Process> launched) {
    // Every node is looked at each time: brokers would wait long for a controller that has died.
    Predicate<Map.Entry<Node, Process>> starting =
        it ->
            !process(it.getKey())
                .hasStarted(it.getValue(), () -> failureOf(it.getKey(), it.getValue()));
    if (!Wait.TO_START.until(
        () -> launched.entrySet().stream().filter(starting).toList().isEmpty())) {
      throw Readiness.tooSlow();
    }
  }

  private void requireAlive(Node node) {
    if (!process(node).isRunning()) {
      Disk.requireRoom(folder());
      throw new SetupException(
          node.name() + " stopped while the cluster was starting.",
          "Try again, or read why: ./workshop cluster logs " + node.name());
    }
  }

  private SetupException failureOf(Node node, Process launched) {
    if (process(node).log().showsTakenPort()) {
      return PortConflict.lostDuringStart(node);
    }
    return process(node)
        .log()
        .failureOf(
            node.name(),
            launched,
            "Read more with: ./workshop cluster logs %s. If its data is damaged, %s"
                .formatted(node.name(), startEmpty()));
  }

  private String startEmpty() {
    return "start with no topics: run ./workshop cluster down, and move %s elsewhere."
        .formatted(folder());
  }

  private void stopAll(List<Node> some) {
    // With the controller gone, a broker would wait for minutes to hand its partitions over.
    if (process(nodes().get(nodes().size() - 1)).isRunning()) {
      some.forEach(node -> process(node).askToStop());
      some.forEach(node -> process(node).stop());
    } else {
      some.forEach(node -> process(node).kill());
    }
  }

  private Status statusOf(Node node) {
    var pid = process(node).find().stream().mapToLong(ProcessHandle::pid).findAny();
    return new Status(node, pid.isPresent(), pid);
  }

  private void exclusively(Runnable change) {
    StateFiles.exclusively(
        home(workspace).resolve("lock"),
        () -> {
          change.run();
          return this;
        });
  }

  private NodeProcess process(Node node) {
    return new NodeProcess(folder().resolve(node.name()));
  }

  private Path folder() {
    return home(workspace).resolve(size == 1 ? "one-broker" : "three-brokers");
  }

  private static Path currentFile(Workspace workspace) {
    return home(workspace).resolve("current");
  }
}
