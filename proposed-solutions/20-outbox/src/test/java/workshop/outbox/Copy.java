package workshop.outbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import workshop.checks.harness.ProgramLauncher;
import workshop.workspace.Jvm;
import workshop.workspace.StateFiles;
import workshop.workspace.Workspace;

/** A process of its own, with these variables and the solution's class path. */
final class Copy implements AutoCloseable {
  private final Path output;
  private final Process process;

  Copy(Class<?> main, Path folder, Map<String, String> variables) throws IOException {
    output = Files.createTempFile(folder, "output", ".log");
    // A solution's libraries are not copied beside its jar.
    String[] libraries = System.getProperty("java.class.path").split(File.pathSeparator);
    ProcessBuilder command =
        new Jvm(Workspace.current(), "20-outbox-solution")
            .quickStart()
            .alsoOnClassPath(Stream.of(libraries).map(Path::of).toList())
            .running(main.getName(), List.of());
    ProgramLauncher.isolate(command).environment().putAll(variables);
    command.environment().put("WORKSHOP_STATE", folder.toString());
    process = command.redirectErrorStream(true).redirectOutput(output.toFile()).start();
  }

  String output() {
    return StateFiles.read(output);
  }

  boolean isRunning() {
    return process.isAlive();
  }

  /** It must end with status 2, and with nothing after the cause but the next step. */
  void requireRefusal(String cause, String nextStep) {
    assertThat(process.onExit()).as(this::output).succeedsWithin(Duration.ofSeconds(30));
    assertThat(output()).doesNotContain("\tat ", "secret");
    assertThat(output().lines().filter(line -> !line.matches("saved .*|events published.*")))
        .satisfiesExactly(
            first -> assertThat(first).contains(cause),
            second -> assertThat(second).contains(nextStep));
    assertThat(process.exitValue()).isEqualTo(2);
  }

  /** As kill -9. */
  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
