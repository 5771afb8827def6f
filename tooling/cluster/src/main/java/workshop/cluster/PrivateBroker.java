package workshop.cluster;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.kafka.common.Uuid;
import workshop.support.SetupException;
import workshop.workspace.ClassArchive;
import workshop.workspace.Disk;
import workshop.workspace.FreePorts;
import workshop.workspace.Jvm;
import workshop.workspace.StateFiles;
import workshop.workspace.Wait;
import workshop.workspace.Workspace;

/** A temporary broker on free loopback ports. It dies with this process, however that ends. */
public final class PrivateBroker implements AutoCloseable {
  private static final int ATTEMPTS = 5;

  private final Node node;
  private final NodeProcess files;
  private final Process process;

  private PrivateBroker(Workspace workspace, Jvm jvm, Consumer<Map<String, String>> change) {
    List<Node> layout = Node.layout(1, FreePorts.range());
    node = layout.get(0);
    String id = Uuid.randomUuid().toString();
    files = new NodeProcess(home(workspace).resolve(ProcessHandle.current().pid() + "-" + id));
    Map<String, String> config = ServerProperties.of(workspace, layout, node);
    change.accept(config);
    process = files.startOwned(jvm, id, config);
  }

  /** Returns when a record can be produced and a group can be joined. */
  public static PrivateBroker start(Workspace workspace) {
    return start(workspace, Map.of());
  }

  /** The same, with further server properties, such as {@code num.partitions}. */
  public static PrivateBroker start(Workspace workspace, Map<String, String> serverProperties) {
    return start(workspace, config -> config.putAll(serverProperties));
  }

  /** The same, with a change to the server properties, such as one more listener. */
  public static PrivateBroker start(Workspace workspace, Consumer<Map<String, String>> change) {
    return start(workspace, () -> NodeProcess.jvm(workspace), change);
  }

  static PrivateBroker start(
      Workspace workspace, Supplier<Jvm> jvm, Consumer<Map<String, String>> change) {
    sweep(workspace);
    Disk.requireRoom(home(workspace));
    for (int attempt = 1; ; attempt++) {
      PrivateBroker broker = new PrivateBroker(workspace, jvm.get(), change);
      try {
        broker.awaitReady();
        return broker;
      } catch (RuntimeException e) {
        // Another process may take a free port before the broker opens it.
        boolean lostItsPort = broker.files.log().showsTakenPort();
        broker.close();
        if (!lostItsPort || attempt == ATTEMPTS) {
          throw e;
        }
      }
    }
  }

  /** Makes {@link ClassArchive#BROKER}, unless it is up to date. */
  public static void rehearse(Workspace workspace) {
    ClassArchive.BROKER.refresh(
        workspace,
        jvm -> {
          try (PrivateBroker broker = start(workspace, () -> jvm, config -> {})) {
            TypicalTraffic.sendTo(broker.bootstrapServers());
            // The archive is written as the JVM exits.
            broker.files.askToStop();
            if (!Wait.TO_START.until(() -> !broker.isRunning())
                || broker.process.exitValue() != 0) {
              throw new SetupException(
                  "The broker hung or crashed as it stopped, so it wrote no archive.",
                  "If that happens again, try another JDK.");
            }
          }
        });
  }

  public String bootstrapServers() {
    return node.address();
  }

  public int port() {
    return node.port();
  }

  public boolean isRunning() {
    return process.isAlive();
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
    StateFiles.delete(files.folder());
  }

  private void awaitReady() {
    // Until this broker has started, whatever answers on the port may be someone else's.
    if (!Wait.TO_START.until(() -> files.hasStarted(process, this::failure))) {
      throw failure();
    }
    try (Readiness readiness = new Readiness(List.of(node))) {
      readiness.await(true, this::requireAlive);
    }
  }

  private void requireAlive() {
    if (!isRunning()) {
      throw failure();
    }
  }

  private SetupException failure() {
    return files
        .log()
        .failureOf(
            "A private broker",
            process,
            "Undo any change to tooling/cluster/*.env, and try again.");
  }

  /** Deletes what was left by owners that were killed. */
  private static void sweep(Workspace workspace) {
    StateFiles.abandonedIn(home(workspace)).stream()
        .filter(folder -> !new NodeProcess(folder).isRunning())
        .forEach(StateFiles::sweep);
  }

  private static Path home(Workspace workspace) {
    return workspace.state().resolve("private-brokers");
  }
}
