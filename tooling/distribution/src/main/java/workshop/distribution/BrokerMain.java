package workshop.distribution;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import kafka.Kafka;
import kafka.tools.StorageTool;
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
   * Arguments: the node's folder; the cluster's id; "detached" or the id of a process to end with; and the file whose removal asks for a stop.
   */
  public static void main(String[] args) throws IOException {
    Path folder = Path.of(args[0]);
    Path keepRunning = Path.of(args[3]);
    String config = folder.resolve("server.properties").toString();
    BrokerLogging.configure();
    if (!args[2].equals("detached")) {
      Processes.whenEnded(Long.parseLong(args[2]), Processes::halt);
    }
    // A file asks for the stop, because Windows has no signal that runs a shutdown hook.
    Processes.when(
        () -> {
          limitLog(folder);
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
      Kafka.main(new String[] {config});
    }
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
