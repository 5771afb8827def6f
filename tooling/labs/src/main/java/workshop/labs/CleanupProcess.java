package workshop.labs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.kafka.common.ElectionType;
import workshop.cluster.Cluster;
import workshop.cluster.Clusters;
import workshop.support.ClusterConnection;
import workshop.support.Settings;
import workshop.support.SetupException;
import workshop.workspace.StateFiles;
import workshop.workspace.Wait;
import workshop.workspace.Workspace;

/**
 * A process that clears up after a page. It starts work when its standard input ends, which the
 * operating system sees to even if the player is killed.
 */
public final class CleanupProcess implements AutoCloseable {
  enum Duty {
    /** Delete the page's topics and groups. */
    TIDY,
    /** Start every broker again, and then tidy. */
    RESTORE,
    /** Delete the whole cluster. */
    DISCARD
  }

  private static final String REMOVE = "remove ";
  private static final Wait TO_LEAVE = new Wait(Duration.ofSeconds(10));

  private final Process process;
  private final PrintStream orders;
  private final List<String> names = new ArrayList<>();
  private volatile boolean dismissed;

  private CleanupProcess(Process process) {
    this.process = process;
    this.orders = new PrintStream(process.getOutputStream(), true, UTF_8);
  }

  static CleanupProcess launch(
      Workspace workspace,
      Programs programs,
      Map<String, String> environment,
      Duty duty,
      Path folder) {
    List<String> arguments = List.of(duty.name(), folder.toString());
    ProcessBuilder command =
        programs.cli(workspace).running(CleanupProcess.class.getName(), arguments);
    command.environment().clear();
    command.environment().putAll(environment);
    try {
      CleanupProcess cleanup = new CleanupProcess(command.redirectError(Redirect.INHERIT).start());
      if (cleanup.process.getInputStream().read() < 0) {
        throw new SetupException(
            "The process that clears up did not start.", "Run: ./workshop doctor");
      }
      // So that after Ctrl-C the prompt comes back only when all is as it was.
      Runtime.getRuntime().addShutdownHook(new Thread(cleanup::close));
      return cleanup;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  synchronized Process start(ProcessBuilder command) throws IOException {
    stopIfClosed();
    Process started = command.start();
    orders.println(started.pid());
    return started;
  }

  synchronized void alsoRemove(String topicOrGroup) {
    names.add(topicOrGroup);
    orders.println(REMOVE + topicOrGroup);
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
    orders.close();
    // A throw-away cluster has no names, and ends with this process anyway.
    if (process.onExit().join().exitValue() != 0 && !names.isEmpty()) {
      System.err.println(
          "The lab could not clear up. These topics and groups may be left: "
              + String.join(", ", names)
              + ".");
      System.err.println(
          "Start any stopped broker with ./workshop cluster up, and delete them with ./kafka-exec.sh.");
    }
  }

  /** Arguments: the duty, and the folder to delete. */
  public static void main(String[] args) throws InterruptedException {
    List<String> names = new CopyOnWriteArrayList<>();
    List<ProcessHandle> commands = new CopyOnWriteArrayList<>();
    Thread listener = new Thread(() -> takeOrders(commands, names));
    listener.start();
    // In a hook, because the terminal's Ctrl-C and hang-up reach this process too.
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  try {
                    listener.join();
                    end(commands);
                    clearUp(Duty.valueOf(args[0]), names);
                    StateFiles.delete(Path.of(args[1]));
                    // Otherwise the status after Ctrl-C would be that of the signal.
                    Runtime.getRuntime().halt(0);
                  } catch (RuntimeException | InterruptedException e) {
                    System.err.println(e.getMessage());
                    Runtime.getRuntime().halt(SetupException.EXIT_STATUS);
                  }
                }));
    System.out.println();
    listener.join();
  }

  private static void takeOrders(List<ProcessHandle> commands, List<String> names) {
    new BufferedReader(new InputStreamReader(System.in, UTF_8))
        .lines()
        .forEach(
            order -> {
              if (order.startsWith(REMOVE)) {
                names.add(order.substring(REMOVE.length()));
              } else {
                ProcessHandle.of(Long.parseLong(order)).ifPresent(commands::add);
              }
            });
  }

  private static void end(List<ProcessHandle> commands) {
    commands.forEach(ProcessHandle::destroy);
    TO_LEAVE.until(() -> commands.stream().noneMatch(ProcessHandle::isAlive));
    commands.forEach(ProcessHandle::destroyForcibly);
  }

  private static void clearUp(Duty duty, List<String> names) {
    Settings settings = Settings.load();
    Clusters clusters = new Clusters(Workspace.current(), settings.brokerPort());
    if (duty == Duty.DISCARD) {
      clusters.downLocal(true);
      return;
    }
    if (duty == Duty.RESTORE) {
      clusters.find().ifPresent(Cluster::up);
    }
    try (ClusterConnection cluster = ClusterConnection.open(settings)) {
      if (duty == Duty.RESTORE) {
        cluster.await(cluster.admin().electLeaders(ElectionType.PREFERRED, null).partitions());
      }
      new Leftovers(cluster).delete(names);
    }
  }
}
