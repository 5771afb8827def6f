package workshop.cluster;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import workshop.support.Port;
import workshop.support.SetupException;
import workshop.workspace.StateFiles;
import workshop.workspace.Workspace;

/** A cluster that the user started from one of the workshop's Compose files. */
public final class ComposeCluster implements Cluster {
  private final Workspace workspace;
  private final int size;
  private final int firstPort;
  private final ComposeProject project;
  private final Path note;

  ComposeCluster(Workspace workspace, int brokers, int firstPort, String docker) {
    this.workspace = workspace;
    this.size = brokers;
    this.firstPort = firstPort;
    this.project = new ComposeProject(workspace, brokers, docker);
    // Once its last broker is stopped from here, only this file shows that the cluster exists.
    this.note = LocalCluster.home(workspace).resolve("stopped-in-compose-" + brokers);
  }

  @Override
  public List<Node> nodes() {
    return Node.layout(size, firstPort);
  }

  @Override
  public void up() {
    if (!brokers().stream().allMatch(broker -> Port.probe(broker.port()) == Port.KAFKA)
        || note.toFile().exists()) {
      // Unlike "start", this also works after "down" has removed the containers.
      project.run("up", "--detach", "--no-recreate");
    }
    awaitReady(brokers());
    StateFiles.delete(note);
  }

  @Override
  public List<Status> ps() {
    List<String> running = project.run("ps", "--services", "--status", "running");
    return nodes().stream()
        .map(node -> new Status(node, running.contains(node.name()), OptionalLong.empty()))
        .toList();
  }

  @Override
  public void stop(String name) {
    end("stop", node(name));
  }

  @Override
  public void kill(String name) {
    end("kill", node(name));
  }

  @Override
  public void start(String name) {
    project.run("start", node(name).name());
    List<Node> running = runningBrokers();
    if (!running.isEmpty()) {
      awaitReady(running);
    }
    if (ps().stream().allMatch(Status::running)) {
      StateFiles.delete(note);
    }
  }

  @Override
  public void logs(String name, boolean follow, Consumer<String> lines) {
    project.stream(
        lines, "logs", "--no-color", "--no-log-prefix", "--follow=" + follow, node(name).name());
  }

  @Override
  public void down(boolean volumes) {
    project.run("down", "--volumes=" + volumes);
    StateFiles.delete(note);
    if (volumes) {
      ClusterRegistry.delete(workspace, ClusterId.ofCompose(size));
    }
  }

  @Override
  public Optional<Path> dataFolder(String name) {
    return Optional.empty();
  }

  boolean isOnItsPorts() {
    return project.publishes(brokers().getFirst());
  }

  /** As far as the engine can tell. Empty if it has no data of this cluster, or does not answer. */
  Optional<Instant> lastUse() {
    return project.lastUse(brokers().getFirst());
  }

  /** Whether its containers were stopped from here, and are still there to be started. */
  boolean isStopped() {
    if (!note.toFile().exists()) {
      return false;
    }
    boolean hasContainers = hasContainers();
    if (!hasContainers) {
      StateFiles.delete(note);
    }
    return hasContainers;
  }

  /**
   * Whether one of its containers holds a broker's port. An engine accepts connections there from
   * the moment that the container starts, long before Kafka answers them.
   */
  boolean isStarting() {
    return brokers().stream()
        .filter(project::publishes)
        .filter(broker -> Port.probe(broker.port()) != Port.FREE)
        .anyMatch(this::hasRunningContainer);
  }

  private boolean hasRunningContainer(Node broker) {
    try {
      return runningBrokers().contains(broker);
    } catch (SetupException dockerIsGone) {
      return false;
    }
  }

  private boolean hasContainers() {
    try {
      return project.run("ps", "--all", "--services").contains(nodes().get(0).name());
    } catch (SetupException dockerIsGone) {
      return false;
    }
  }

  private void end(String verb, Node node) {
    StateFiles.write(note, "");
    project.run(verb, node.name());
  }

  private void awaitReady(List<Node> expected) {
    try (Readiness readiness = new Readiness(expected)) {
      readiness.await(expected.size() == size, () -> {});
    }
  }
}
