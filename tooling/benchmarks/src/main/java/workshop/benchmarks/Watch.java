package workshop.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import workshop.checks.course.Exercise;
import workshop.checks.course.Sources;
import workshop.checks.harness.ProgramLauncher;
import workshop.support.Processes;

/** {@code ./workshop watch} on one program, in a copy of the checkout. */
final class Watch implements AutoCloseable {
  /** What a check has come to. */
  enum Stage {
    DRILLS_BEGAN,
    PASSED,
    FAILED
  }

  /** The time that an attendee spends editing, in which the spare JVMs get ready. */
  private static final Duration EDITING = Duration.ofSeconds(2);

  private static final int MINUTES_AT_MOST = 3;

  private final Exercise exercise;
  private final Sources sources;
  private final Process process;
  private final BufferedReader output;
  private final List<String> lines = new ArrayList<>();
  private int saves;

  Watch(Sandbox sandbox, Exercise exercise, Sources sources) throws IOException {
    this.exercise = exercise;
    this.sources = sources;
    sources.writeTo(exercise.folder());
    process = sandbox.start(workshop(exercise.root(), "watch", exercise.name()));
    output = process.inputReader(UTF_8);
  }

  static ProcessBuilder workshop(Path root, String... arguments) {
    List<String> words = new ArrayList<>(List.of(root.resolve("workshop").toString()));
    words.addAll(List.of(arguments));
    return ProgramLauncher.isolate(new ProcessBuilder(words)).redirectErrorStream(true);
  }

  static Sources edited(Sources sources, String comment) {
    String file = sources.files().firstKey();
    return sources.with(file, sources.files().get(file) + "// " + comment + "\n");
  }

  /** Edits for a while, and returns the seconds from the save to its quick verdict. */
  double saveAndExpect(Stage quickVerdict) throws Exception {
    Thread.sleep(EDITING.toMillis());
    Sources edited = edited(sources, "save " + saves++);
    return SideBySide.seconds(() -> {
      edited.writeTo(exercise.folder());
      expect(quickVerdict);
    });
  }

  void expect(Stage stage) throws IOException {
    if (next() != stage) {
      throw failure("The check did not come to " + stage);
    }
  }

  Stage next() throws IOException {
    // A check with no verdict leaves the watch waiting for a save, and this waiting for a line.
    CompletableFuture<Boolean> overdue = new CompletableFuture<>();
    var _ = overdue.completeOnTimeout(true, MINUTES_AT_MOST, TimeUnit.MINUTES).thenRun(this::close);
    try {
      for (String line = output.readLine(); line != null; line = output.readLine()) {
        lines.add(line);
        if (line.endsWith("the drills have begun")) {
          return Stage.DRILLS_BEGAN;
        } else if (line.startsWith(exercise.name() + " ")) {
          return line.endsWith(" passes.") ? Stage.PASSED : Stage.FAILED;
        }
      }
      throw failure("There was no verdict");
    } finally {
      overdue.cancel(false);
    }
  }

  /** The command itself, its private broker and the programs' JVMs. */
  Stream<ProcessHandle> processes() {
    return Stream.concat(Stream.of(process.toHandle()), process.descendants());
  }

  private IllegalStateException failure(String what) {
    return new IllegalStateException(what + ":\n" + String.join("\n", lines));
  }

  @Override
  public void close() {
    Processes.kill(process.toHandle());
    process.onExit().join();
  }
}
