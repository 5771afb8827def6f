package workshop.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;
import workshop.support.Problems;
import workshop.support.Processes;
import workshop.workspace.Jvm;
import workshop.workspace.StateFiles;
import workshop.workspace.Workspace;

/**
 * Starts a {@link Rehearsal} once for each build. It takes longer than the build, so a command
 * chooses a moment at which no verdict waits for it.
 */
public record ClassArchives(Workspace workspace) {
  private static final String NOTICE =
      "Making class archives, so that later commands start faster. This is done once.";

  /** A closed terminal, Ctrl-C and kill. The archives that are left are made next time. */
  private static final Set<Integer> INTERRUPTED = Set.of(129, 130, 143);

  /** For a command that is about to start many JVMs. */
  public void makeFirst() {
    makeIfDue(NOTICE);
  }

  /** For the guided mode, where the rehearsal's JVMs would not fit beside its own. */
  public void makeFirstIfMemoryIsShort() {
    if (isDue() && Doctor.totalMemory() < Doctor.AMPLE_MEMORY) {
      makeFirst();
    }
  }

  /** For a command that has printed all that it has to say. */
  public void makeAfterwards() {
    makeIfDue(System.lineSeparator() + NOTICE + System.lineSeparator() + "Ctrl-C skips it.");
  }

  /** Makes them only while {@code idle} runs, as they would take the processor from a check. */
  public void makeDuring(Runnable idle, Consumer<String> onFailure) {
    CompletableFuture<Void> stop = new CompletableFuture<>();
    CompletableFuture<Void> making =
        isDue()
            ? CompletableFuture.runAsync(() -> make(stop).ifPresent(onFailure))
            : CompletableFuture.completedFuture(null);
    try {
      idle.run();
    } finally {
      stop.complete(null);
      making.join();
    }
  }

  /** Makes those that are missing, even after a failure. Returns what went wrong. */
  Optional<String> retry() {
    if (isDue()) {
      System.err.println(NOTICE);
    }
    return make(new CompletableFuture<>());
  }

  private void makeIfDue(String notice) {
    if (isDue()) {
      System.err.println(notice);
      make(new CompletableFuture<>()).ifPresent(System.err::println);
    }
  }

  private boolean isDue() {
    return !StateFiles.read(lastAttempt()).equals(thisBuild());
  }

  private Optional<String> make(CompletableFuture<Void> stop) {
    try {
      String build = thisBuild();
      Process rehearsal =
          new Jvm(workspace, Workshop.ARCHIVE.artifactId())
              .quickStart()
              .running(
                  Rehearsal.class.getName(), List.of(Long.toString(ProcessHandle.current().pid())))
              .redirectError(Redirect.DISCARD)
              .start();
      var _ = stop.thenRun(() -> Processes.kill(rehearsal.toHandle()));
      String problems = new String(rehearsal.getInputStream().readAllBytes(), UTF_8).strip();
      int status = rehearsal.onExit().join().exitValue();
      if (stop.isDone() || INTERRUPTED.contains(status)) {
        return Optional.empty();
      }
      StateFiles.write(lastAttempt(), build);
      return status == 0
          ? Optional.empty()
          : failure(problems.isEmpty() ? "Its JVM ended with status " + status + "." : problems);
    } catch (IOException | RuntimeException e) {
      return failure(Problems.explain(e));
    }
  }

  private static Optional<String> failure(String cause) {
    return Optional.of(
        "A class archive could not be made. Everything works, but starts more slowly.\n"
            + cause
            + "\nTo try again, run: ./workshop doctor");
  }

  private Path lastAttempt() {
    return workspace.build().resolve("archives.attempted");
  }

  /** Changes with the JDK, the folder and any jar. Every check asks, so it opens none of them. */
  private String thisBuild() {
    File lib = workspace.build().resolve("lib").toFile();
    long times =
        Stream.of(Objects.requireNonNull(lib.listFiles())).mapToLong(File::lastModified).sum();
    return System.getProperty("java.home") + " " + Runtime.version() + " " + lib + " " + times;
  }
}
