package workshop.checks.soak;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** One run of a solution, in its own JVM. */
public final class Instance implements AutoCloseable {
  private static final Duration TIME_TO_STOP = Duration.ofSeconds(90);
  private static final int MAX_ERROR_CHARACTERS = 20_000;

  private final Process process;

  @SuppressWarnings("JdkObsolete") // One thread appends while another reads.
  private final StringBuffer errors = new StringBuffer();

  private final CompletableFuture<Void> ended;

  Instance(ProcessBuilder command, Consumer<String> output) {
    process = start(command);
    ended =
        CompletableFuture.allOf(
            read(process.inputReader(UTF_8), output),
            read(process.errorReader(UTF_8), line -> errors.append(line + "\n")),
            process.onExit());
  }

  private static Process start(ProcessBuilder command) {
    try {
      return command.start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static CompletableFuture<Void> read(BufferedReader stream, Consumer<String> lines) {
    return CompletableFuture.runAsync(
        () -> stream.lines().forEach(lines), task -> new Thread(task).start());
  }

  /** True once all of its output has been read too. */
  boolean hasEnded() {
    return ended.isDone();
  }

  int exitStatus() {
    return process.exitValue();
  }

  /** The end of its standard error. */
  String errors() {
    return errors.substring(Math.max(0, errors.length() - MAX_ERROR_CHARACTERS));
  }

  public void signal(String name) {
    Process kill = start(new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid()));
    assertThat(kill.onExit().join().exitValue()).as("the status of kill").isZero();
  }

  /** Sends SIGTERM, and waits for the end. */
  void stop() {
    // Process.destroy would also close the pipes, and lose the last lines.
    process.toHandle().destroy();
    assertThat(ended)
        .as(() -> "ends when it is asked to\n" + errors())
        .succeedsWithin(TIME_TO_STOP);
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
