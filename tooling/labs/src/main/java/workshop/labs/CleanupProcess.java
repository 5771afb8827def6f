package workshop.labs;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import org.apache.kafka.common.ElectionType;
import workshop.cluster.Cluster;
import workshop.cluster.Clusters;
import workshop.support.ClusterConnection;
import workshop.support.Platform;
import workshop.support.Settings;
import workshop.workspace.StateFiles;
import workshop.workspace.Watchdog;
import workshop.workspace.Workspace;

/**
 * Cleans up after a page, from a {@link Watchdog}, so that it does even if the player is killed.
 */
public final class CleanupProcess implements AutoCloseable {
  enum CleanupKind {
    /** Delete the page's topics and groups. */
    TIDY,
    /** Start every broker again, and then tidy. */
    RESTORE,
    /** Delete the whole cluster. */
    DISCARD
  }

  private final Watchdog watchdog;
  private final List<String> names = new ArrayList<>();
  private volatile boolean dismissed;

  private CleanupProcess(Watchdog watchdog) {
    this.watchdog = watchdog;
  }

  static CleanupProcess launch(
      Workspace workspace,
      Programs programs,
      Map<String, String> environment,
      CleanupKind kind,
      Path folder) {
    List<String> arguments = List.of(kind.name(), folder.toString());
    ProcessBuilder command =
        programs.cli(workspace).running(CleanupProcess.class.getName(), arguments);
    command.environment().clear();
    command.environment().putAll(environment);
    CleanupProcess cleanup = new CleanupProcess(new Watchdog(command));
    // So that after Ctrl-C the prompt comes back only when all is as it was.
    Runtime.getRuntime().addShutdownHook(new Thread(cleanup::close));
    return cleanup;
  }

  synchronized Process start(ProcessBuilder command) throws IOException {
    stopIfClosed();
    return watchdog.start(command);
  }

  synchronized void alsoRemove(String topicOrGroup) {
    names.add(topicOrGroup);
    watchdog.note(topicOrGroup);
  }

  void stopIfClosed() {
    if (dismissed) {
      throw new CancellationException();
    }
  }

  @Override
  public synchronized void close() {
    if (dismissed) {
      return;
    }
    dismissed = true;
    // A temporary cluster has no names, and ends with this process anyway.
    if (!watchdog.cleanUp() && !names.isEmpty()) {
      System.err.println(
          "The lab could not clean up. These topics and groups may be left: "
              + String.join(", ", names)
              + ".");
      System.err.println(
          Settings.load().remedy("Start any stopped broker with ./workshop cluster up.")
              + " Then delete them with ./kafka-exec.sh.");
    }
  }

  /** Arguments: the duty, and the folder to delete. */
  public static void main(String[] args) {
    Platform.ignoreUsersLocale();
    Watchdog.run(names -> {
      cleanUp(CleanupKind.valueOf(args[0]), names);
      StateFiles.delete(Path.of(args[1]));
    });
  }

  private static void cleanUp(CleanupKind kind, List<String> names) {
    Settings settings = Settings.load();
    Clusters clusters = new Clusters(Workspace.current(), settings.brokerPort());
    if (kind == CleanupKind.DISCARD) {
      clusters.downLocal(true);
      return;
    }
    if (kind == CleanupKind.RESTORE) {
      clusters.find().ifPresent(Cluster::up);
    }
    try (ClusterConnection cluster = ClusterConnection.open(settings)) {
      if (kind == CleanupKind.RESTORE) {
        cluster.await(cluster.admin().electLeaders(ElectionType.PREFERRED, null).partitions());
      }
      new Leftovers(cluster).delete(names);
    }
  }
}
