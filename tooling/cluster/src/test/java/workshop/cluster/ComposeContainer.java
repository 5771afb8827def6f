package workshop.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import workshop.support.Processes;
import workshop.workspace.StateFiles;
import workshop.workspace.Wait;
import workshop.workspace.Workspace;

/** What the apache/kafka image's launch script does with an environment, in local JVMs. */
final class ComposeContainer {
  /**
   * No jar has the image's log4j2.yaml. This one has the same shape: only the root logger reaches
   * the console, and the cleaner, the controller and state changes are diverted to a file.
   */
  private static final String IMAGE_LOGGING =
      """
      Configuration:
        Appenders:
          Console: {name: Out, PatternLayout: {pattern: "%p %m (%c)%n"}}
          File: {name: Aside, fileName: aside.log}
        Loggers:
          Root: {level: INFO, AppenderRef: {ref: Out}}
          Logger:
            - {name: kafka, level: INFO}
            - {name: org.apache.kafka, level: INFO}
            - {name: org.apache.kafka.controller, ASIDE}
            - {name: org.apache.kafka.storage.internals.log.LogCleaner, ASIDE}
            - {name: org.apache.kafka.storage.internals.log.LogCleaner$CleanerThread, ASIDE}
            - {name: org.apache.kafka.storage.internals.log.Cleaner, ASIDE}
            - {name: state.change.logger, ASIDE}
      """
          .replace("ASIDE", "level: INFO, additivity: false, AppenderRef: {ref: Aside}");

  private final Path folder;
  private final Map<String, String> environment;
  private final List<String> healthCheck;
  private Process process;

  ComposeContainer(Path folder, Map<String, String> environment, List<String> healthCheck)
      throws IOException {
    assertThat(healthCheck).hasSize(2).startsWith("CMD-SHELL");
    this.folder = folder;
    this.environment = environment;
    this.healthCheck = List.of("/bin/sh", "-c", healthCheck.get(1));
    Files.createDirectories(folder.resolve("final"));
    StateFiles.write(folder.resolve("default/log4j2.yaml"), IMAGE_LOGGING);
  }

  void start() {
    process =
        launch(
            "setup.log",
            "kafka.docker.KafkaDockerWrapper",
            "setup",
            "--default-configs-dir=default",
            "--mounted-configs-dir=mounted",
            "--final-configs-dir=final");
    awaitExit();
    if (process.exitValue() != 0) {
      // The one failure that the image's script lets pass.
      assertThat(setupOutput()).contains("already formatted");
    }
    process = launch("console.log", "kafka.Kafka", "final/server.properties");
  }

  void awaitHealthy() {
    await(folder.getFileName() + " is healthy")
        .atMost(Wait.TO_START.limit())
        .failFast(() -> assertThat(process.isAlive()).as(this::logs).isTrue())
        .until(this::isHealthy);
  }

  boolean isHealthy() throws IOException, InterruptedException {
    Process check = new ProcessBuilder(healthCheck).start();
    try {
      return check.waitFor(10, TimeUnit.SECONDS) && check.exitValue() == 0;
    } finally {
      check.destroyForcibly();
    }
  }

  /** With SIGTERM, as an engine does. {@code Process.destroy} would also cut the tether. */
  void stop() {
    process.toHandle().destroy();
    awaitExit();
  }

  void kill() {
    if (process != null) {
      process.destroyForcibly();
      awaitExit();
    }
  }

  String setupOutput() {
    return StateFiles.read(folder.resolve("setup.log"));
  }

  /** What {@code docker compose logs} would show of the latest start. */
  String logs() {
    return StateFiles.read(folder.resolve("console.log"));
  }

  private void awaitExit() {
    await().atMost(Wait.TO_START.limit()).until(() -> !process.isAlive());
  }

  private Process launch(String output, String... mainClassAndArguments) {
    Workspace workspace = Workspace.current();
    ProcessBuilder command =
        NodeProcess.jvm(workspace)
            .alsoOnClassPath(
                List.of(workspace.root().resolve("tooling/cluster/target/test-classes")))
            .options(environment.get("KAFKA_HEAP_OPTS").split(" "))
            .options("-Dlog4j2.configurationFile=final/log4j2.yaml")
            .running(Tethered.class.getName(), List.of(mainClassAndArguments))
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(Redirect.to(folder.resolve(output).toFile()));
    // The image would take any KAFKA_ variable of this process for a broker setting.
    command.environment().keySet().removeIf(variable -> variable.startsWith("KAFKA_"));
    command.environment().putAll(environment);
    try {
      return command.start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Runs a main class until the test's JVM ends. */
  static final class Tethered {
    private Tethered() {}

    public static void main(String[] args) throws ReflectiveOperationException {
      Processes.whenEnded(ProcessHandle.current().parent().orElseThrow().pid(), Processes::halt);
      Object arguments = Arrays.copyOfRange(args, 1, args.length);
      Class.forName(args[0]).getMethod("main", String[].class).invoke(null, arguments);
    }
  }
}
