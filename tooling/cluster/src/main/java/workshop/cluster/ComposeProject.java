package workshop.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import workshop.support.Platform;
import workshop.support.SetupException;
import workshop.support.TerminalText;
import workshop.workspace.StateFiles;
import workshop.workspace.Wait;
import workshop.workspace.Workspace;

/** Runs {@code docker compose} on one of the workshop's two files, and on nothing else. */
record ComposeProject(Workspace workspace, int brokers, String docker) {
  private static final int SECONDS_TO_ANSWER = 3;

  /** As Docker prints it, or with spaces as Podman does. */
  private static final Pattern TIME =
      Pattern.compile("(\\d{4}-\\d\\d-\\d\\d)[T ]([\\d:.]+) ?(Z|[+-]\\d\\d:?\\d\\d)");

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

  /**
   * The time of the broker's last log line, or with no container, that of its volume's creation.
   */
  Optional<Instant> lastUse(Node broker) {
    String volume = name() + "_" + broker.name();
    return timeFrom(List.of(docker, "volume", "inspect", "--format", "{{.CreatedAt}}", volume))
        .map(created ->
            timeFrom(command("logs", "--no-color", "--timestamps", "--tail=1", broker.name()))
                .orElse(created));
  }

  /** Nobody asked for this command, so an engine that is absent or stuck is no failure. */
  private static Optional<Instant> timeFrom(List<String> command) {
    try {
      Process process = new ProcessBuilder(command).redirectError(Redirect.DISCARD).start();
      try {
        if (!process.waitFor(SECONDS_TO_ANSWER, TimeUnit.SECONDS) || process.exitValue() != 0) {
          return Optional.empty();
        }
        Matcher time = TIME.matcher(new String(process.getInputStream().readAllBytes(), UTF_8));
        return time.find()
            ? Optional.of(
                OffsetDateTime.parse(
                        time.group(1)
                            + "T"
                            + time.group(2)
                            + time.group(3).replaceFirst(":?(\\d\\d)$", ":$1"))
                    .toInstant())
            : Optional.empty();
      } finally {
        process.destroyForcibly();
      }
    } catch (IOException | DateTimeException e) {
      return Optional.empty();
    } catch (InterruptedException e) {
      throw Wait.interrupted();
    }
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

  private List<String> command(String... arguments) {
    // Both are named, so that COMPOSE_PROJECT_NAME and COMPOSE_FILE cannot point elsewhere.
    List<String> command = new ArrayList<>(List.of(docker, "compose"));
    command.addAll(List.of("--project-name", name(), "--file"));
    command.add(file().toString());
    command.addAll(List.of(arguments));
    return command;
  }

  private Process start(String... arguments) {
    try {
      return new ProcessBuilder(command(arguments)).redirectErrorStream(true).start();
    } catch (IOException e) {
      throw new SetupException(
          "Docker Compose started this cluster, and there is no docker or podman command on PATH.",
          "Run this in the terminal where you ran docker compose up.");
    }
  }

  private String name() {
    return "kafka-workshop" + suffix();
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
