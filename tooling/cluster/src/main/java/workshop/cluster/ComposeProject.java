package workshop.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Stream;
import workshop.support.Platform;
import workshop.support.SetupException;
import workshop.support.TerminalText;
import workshop.workspace.StateFiles;
import workshop.workspace.Wait;
import workshop.workspace.Workspace;

/** Runs {@code docker compose} on one of the workshop's two files, and on nothing else. */
record ComposeProject(Workspace workspace, int brokers, String docker) {
  /** The command for Compose: Docker's, unless these folders have only Podman's. */
  static String engineOn(String path) {
    String suffix = Platform.IS_WINDOWS ? ".exe" : "";
    return Stream.of("docker", "podman")
        .filter(engine ->
            Arrays.stream(path.split(File.pathSeparator))
                .anyMatch(folder -> new File(folder, engine + suffix).isFile()))
        .findFirst()
        .orElse("docker");
  }

  /** Whether the file puts a container on this broker's port. That needs no engine. */
  boolean publishes(Node broker) {
    return StateFiles.read(file()).contains("- " + broker.address() + ":");
  }

  /** The lines that the command printed. */
  List<String> run(String... arguments) {
    List<String> lines = new ArrayList<>();
    stream(lines::add, arguments);
    return lines;
  }

  void stream(Consumer<String> lines, String... arguments) {
    Process process = start(arguments);
    AtomicReference<String> lastLine = new AtomicReference<>("");
    Runnable copy = () -> process.inputReader(UTF_8).lines().forEach(lines.andThen(lastLine::set));
    try {
      // On another thread, because reading a pipe cannot be interrupted.
      CompletableFuture.runAsync(copy).get();
      if (process.waitFor() != 0) {
        throw failure(arguments[0], lastLine.toString());
      }
    } catch (ExecutionException e) {
      throw failure(arguments[0], String.valueOf(e.getCause()));
    } catch (InterruptedException e) {
      throw Wait.interrupted();
    } finally {
      process.destroy();
    }
  }

  private Process start(String... arguments) {
    // Both are named, so that COMPOSE_PROJECT_NAME and COMPOSE_FILE cannot point elsewhere.
    List<String> command = new ArrayList<>(List.of(docker, "compose"));
    command.addAll(List.of("--project-name", "kafka-workshop" + suffix(), "--file"));
    command.add(file().toString());
    command.addAll(List.of(arguments));
    try {
      return new ProcessBuilder(command).redirectErrorStream(true).start();
    } catch (IOException e) {
      throw new SetupException(
          "Docker Compose started this cluster, and there is no docker or podman command on PATH.",
          "Run this in the terminal where you ran docker compose up.");
    }
  }

  private Path file() {
    return workspace.root().resolve("docker-compose" + suffix() + ".yml");
  }

  private String suffix() {
    return brokers == 1 ? "" : "-multi-node";
  }

  private SetupException failure(String verb, String cause) {
    return new SetupException(
        docker + " compose " + verb + " failed: " + TerminalText.printable(cause),
        "Check that the engine runs and that you may use it: " + docker + " compose ls");
  }
}
