package workshop.cluster;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;
import workshop.support.Platform;
import workshop.support.SetupException;
import workshop.workspace.ClassArchive;
import workshop.workspace.Detached;
import workshop.workspace.Jvm;
import workshop.workspace.StateFiles;
import workshop.workspace.Wait;
import workshop.workspace.Workspace;

/**
 * The JVM of one node, as any later command finds it in the node's folder:
 *
 * <ul>
 *   <li>{@code server.properties}, {@code data/} and the {@link NodeLog};
 *   <li>{@code keep-running/}, with one file that is named after the launch. The node writes to it
 *       when it has started. It shuts down cleanly when that file goes, so a new launch ends one
 *       that a killed command left half-way;
 *   <li>{@code pid} and {@code lock}: see {@link StateFiles#isLockedBy}.
 * </ul>
 */
record NodeProcess(Path folder) {
  private static final String MAIN_CLASS = "workshop.distribution.BrokerMain";
  private static final Wait TO_EXIT = new Wait(Duration.ofSeconds(20));
  private static final Wait TO_PRINT_THE_CAUSE = new Wait(Duration.ofSeconds(1));

  static Jvm jvm(Workspace workspace) {
    return new Jvm(workspace, "workshop-distribution").quickStart().using(ClassArchive.BROKER);
  }

  /**
   * Starts a node that outlives this process and its terminal, though not the owner, if it has one.
   * Hand the result to {@link Detached}.
   */
  Process startDetached(
      Jvm jvm, String clusterId, Optional<Long> owner, Map<String, String> config) {
    ProcessBuilder command = command(jvm, clusterId, owner.map(String::valueOf).orElse("detached"));
    return start(Detached.from(command), config);
  }

  /** Starts a node that dies with this process. */
  Process startOwned(Jvm jvm, String clusterId, Map<String, String> config) {
    return start(command(jvm, clusterId, Long.toString(ProcessHandle.current().pid())), config);
  }

  Path data() {
    return folder.resolve("data");
  }

  NodeLog log() {
    return new NodeLog(folder);
  }

  /** Whether a node that was just launched is through its start-up. Throws if it never will be. */
  boolean hasStarted(Process launched, Supplier<SetupException> failure) {
    if (!launched.isAlive() || log().showsFailedStart()) {
      TO_PRINT_THE_CAUSE.until(() -> !launched.isAlive());
      throw failure.get();
    }
    File[] launches = keepRunning().toFile().listFiles();
    return launches != null && Stream.of(launches).anyMatch(launch -> launch.length() > 0);
  }

  boolean isRunning() {
    return find().isPresent();
  }

  Optional<ProcessHandle> find() {
    String pid = StateFiles.read(folder.resolve("pid")).strip();
    return pid.matches("[1-9][0-9]{0,17}")
            && StateFiles.isLockedBy(Long.parseLong(pid), folder.resolve("lock"))
        ? ProcessHandle.of(Long.parseLong(pid))
        : Optional.empty();
  }

  void askToStop() {
    StateFiles.delete(keepRunning());
  }

  /** Shuts the node down cleanly, and kills it if that hangs. */
  void stop() {
    askToStop();
    if (!TO_EXIT.until(() -> !isRunning())) {
      kill();
    }
  }

  /** Waits for a stop that an interrupted command asked for. */
  void finishStopping() {
    // It may have been killed between removing the file and removing the folder.
    String[] launches = keepRunning().toFile().list();
    if (launches == null || launches.length == 0) {
      stop();
    }
  }

  void kill() {
    find().ifPresent(ProcessHandle::destroyForcibly);
    TO_EXIT.until(() -> !isRunning());
    // Also ends a node that was launched a moment ago and has not yet written its id.
    askToStop();
  }

  private Path keepRunning() {
    return folder.resolve("keep-running");
  }

  private ProcessBuilder command(Jvm jvm, String clusterId, String lifetime) {
    // The heap starts just big enough to boot without a full collection, and grows under load.
    // An IPv4 socket shows as plain 127.0.0.1.
    return jvm.options("-Xms96m", "-Xmn24m", "-Xmx768m", "-XX:+ExitOnOutOfMemoryError")
        .options("-Djava.net.preferIPv4Stack=true")
        .running(MAIN_CLASS, List.of(folder.toAbsolutePath().toString(), clusterId, lifetime));
  }

  private Process start(ProcessBuilder command, Map<String, String> config) {
    // A working folder's path ends with a separator.
    Platform.requireShortPath(folder, 1);
    IndexSize.fitTo(data(), config);
    Properties properties = new Properties();
    properties.putAll(config);
    // Relative to the node's working folder, because Kafka would split a path at a comma.
    properties.put("log.dirs", "data");
    Path launch = keepRunning().resolve(UUID.randomUUID().toString()).toAbsolutePath();
    command.command().add(launch.toString());
    askToStop();
    try {
      Files.createDirectories(keepRunning());
      Files.createFile(launch);
      try (OutputStream file = Files.newOutputStream(folder.resolve("server.properties"))) {
        properties.store(file, "Written at each start. Edit tooling/cluster/kafka.env instead.");
      }
      if (Files.exists(log().current())) {
        Files.move(log().current(), log().previous(), REPLACE_EXISTING);
      }
      return command
          .directory(folder.toFile())
          .redirectErrorStream(true)
          .redirectOutput(Redirect.appendTo(log().current().toFile()))
          .start();
    } catch (IOException e) {
      throw StateFiles.unusable(folder, e);
    }
  }
}
