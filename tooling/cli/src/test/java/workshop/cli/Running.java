package workshop.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;
import workshop.cli.Checkout.Result;
import workshop.workspace.StateFiles;

/** A command that is under way, and the means to catch it at a chosen point. */
public final class Running {
  /** Some of those points last only milliseconds. */
  private static final ConditionFactory CLOSELY =
      await().pollInSameThread().pollInterval(Duration.ofMillis(1)).atMost(Duration.ofSeconds(60));

  private final Process process;
  private final List<String> lines = new CopyOnWriteArrayList<>();
  private final CompletableFuture<Void> reading;

  public Running(ProcessBuilder command, String input) {
    try {
      process = command.start();
      try (var stdin = process.getOutputStream()) {
        stdin.write(input.getBytes(UTF_8));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    reading =
        CompletableFuture.runAsync(
            () -> process.inputReader(UTF_8).lines().forEach(lines::add),
            task -> new Thread(task).start());
  }

  ProcessHandle handle() {
    return process.toHandle();
  }

  public Result result() {
    try {
      reading.orTimeout(8, TimeUnit.MINUTES).join();
      return new Result(process.onExit().join().exitValue(), output());
    } finally {
      process.destroyForcibly();
    }
  }

  /** As kill -9. Returns what it had printed. */
  public String kill() {
    process.toHandle().destroyForcibly();
    process.onExit().join();
    return output();
  }

  void killWhen(Callable<Boolean> point) {
    try {
      awaitPoint(point);
    } finally {
      kill();
    }
  }

  public void awaitOutput(String text) {
    whileItRuns().untilAsserted(() -> assertThat(output()).contains(text));
  }

  /** Waits for a JVM that the command has started, whose command line has this text. */
  public ProcessHandle child(String text) {
    return awaitFound(
        whileItRuns(),
        () ->
            process
                .descendants()
                .filter(child -> child.info().command().orElse("").endsWith("java"))
                .filter(child -> commandLineOf(child).contains(text)));
  }

  /** Waits until the node in this folder has written its process id. */
  ProcessHandle nodeIn(Path folder) {
    return awaitFound(
        whileItRuns(),
        () ->
            StateFiles.read(folder.resolve("pid"))
                .lines()
                .flatMap(pid -> ProcessHandle.of(Long.parseLong(pid)).stream())
                .filter(node -> commandLineOf(node).contains(folder.toString())));
  }

  /** Holds a process still while something is done to it, however quick it would have been. */
  public static void whileSuspended(ProcessHandle process, Runnable action) {
    signal("STOP", process);
    try {
      action.run();
    } finally {
      signal("CONT", process);
    }
  }

  public static void awaitPoint(Callable<Boolean> point) {
    CLOSELY.until(point);
  }

  static String commandLineOf(ProcessHandle process) {
    return process.info().commandLine().orElse("");
  }

  private ConditionFactory whileItRuns() {
    return CLOSELY.failFast(() -> assertThat(reading).as(this::output).isNotDone());
  }

  private static <T> T awaitFound(ConditionFactory timeLimit, Supplier<Stream<T>> search) {
    return timeLimit.until(() -> search.get().findFirst(), Optional::isPresent).orElseThrow();
  }

  private static void signal(String name, ProcessHandle process) {
    new Running(new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid()), "").result();
  }

  /** Whether all that it will print has been read. */
  boolean hasEnded() {
    return reading.isDone();
  }

  public String output() {
    return String.join("\n", lines);
  }
}
