package workshop.distribution;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.stream.Stream;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import kafka.tools.StorageTool;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.common.utils.Utils;
import workshop.support.MetricsFile;
import workshop.support.Platform;
import workshop.support.Processes;

/**
 * Formats a node's storage if need be, then runs Kafka in the same JVM. The files in the node's
 * folder are described by {@code workshop.cluster.NodeProcess}, which starts this class.
 */
public final class BrokerMain {
  private static final long MAX_LOG_BYTES = 4 << 20;

  private BrokerMain() {}

  /**
   * Arguments: the node's folder; the cluster's id; "detached" or the id of a process to end with;
   * and the file whose removal asks for a stop.
   */
  public static void main(String[] args) throws IOException {
    Platform.ignoreUsersLocale();
    Path folder = Path.of(args[0]);
    Path keepRunning = Path.of(args[3]);
    String config = folder.resolve("server.properties").toString();
    BrokerLogging.configure();
    // Kafka's other threads would keep a node alive that has failed to start.
    Thread.currentThread()
        .setUncaughtExceptionHandler((thread, failure) -> {
          failure.printStackTrace(System.err);
          Processes.halt();
        });
    if (!args[2].equals("detached")) {
      Processes.whenEnded(Long.parseLong(args[2]), Processes::halt);
    }
    // A file asks for the stop, because Windows has no signal that runs a shutdown hook.
    Processes.when(
        () -> {
          limitLog(folder);
          new MetricsFile(folder).answerIfAsked();
          return !Files.exists(keepRunning);
        },
        () -> System.exit(0));
    try (FileChannel lock = FileChannel.open(folder.resolve("lock"), CREATE, WRITE)) {
      // Of two launches, the earlier has been asked to stop, whichever comes here first.
      lock.lock(0, 1, false);
      if (!Files.exists(keepRunning)) {
        return;
      }
      long pid = ProcessHandle.current().pid();
      lock.lock(pid, 1, false);
      Files.writeString(folder.resolve("pid"), Long.toString(pid));
      formatIfNeverRun(folder.resolve("data"), config, args[1]);
      serve(config, keepRunning);
    }
  }

  /** What {@code kafka.Kafka} does, except that it tells the launcher when the node has started. */
  private static void serve(String config, Path keepRunning) throws IOException {
    var server =
        new KafkaRaftServer(KafkaConfig.fromProps(Utils.loadProps(config), false), Time.SYSTEM);
    Runtime.getRuntime().addShutdownHook(new Thread(server::shutdown));
    server.startup();
    try {
      Files.writeString(keepRunning, "started", WRITE);
    } catch (NoSuchFileException askedToStopMeanwhile) {
      // The shutdown is on its way.
    }
    server.awaitShutdown();
    // This never returns, so the lock is held for as long as the JVM runs.
    System.exit(0);
  }

  /** Storage with no log in it holds no record, so what a killed format left there can go. */
  private static void formatIfNeverRun(Path data, String config, String clusterId)
      throws IOException {
    Files.createDirectories(data);
    try (Stream<Path> files = Files.walk(data)) {
      if (files.anyMatch(file -> file.toString().endsWith(".log"))) {
        return;
      }
    }
    Platform.delete(data);
    StorageTool.execute(
        new String[] {"format", "--cluster-id", clusterId, "--config", config},
        new PrintStream(OutputStream.nullOutputStream()));
  }

  /** Standard output appends to the log, so the file is emptied in place rather than renamed. */
  private static void limitLog(Path folder) {
    Path log = folder.resolve("server.log");
    if (log.toFile().length() > MAX_LOG_BYTES) {
      try (FileChannel file = FileChannel.open(log, WRITE)) {
        try {
          Files.copy(log, folder.resolve("previous.log"), REPLACE_EXISTING);
        } finally {
          file.truncate(0);
        }
      } catch (IOException e) {
        System.err.println("The older part of this log could not be kept: " + e);
      }
    }
  }
}
