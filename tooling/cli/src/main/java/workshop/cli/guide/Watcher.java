package workshop.cli.guide;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import workshop.checks.course.Exercise;
import workshop.checks.course.Progress;
import workshop.checks.course.Sources;
import workshop.checks.harness.Conditions;
import workshop.checks.harness.Examiner;
import workshop.checks.verdict.Drilling;
import workshop.checks.verdict.Verdict;
import workshop.cli.ClassArchives;
import workshop.cli.CommandContext;
import workshop.support.Problems;

/**
 * Checks an exercise whenever its files change. It compares their contents, because file events are
 * lost on WSL's mounted drives, and times say little when an editor saves by rename.
 */
final class Watcher implements AutoCloseable {
  private static final Duration BETWEEN_READS = Duration.ofMillis(30);

  /**
   * Where a check stands. With none of the three, its quick behaviours are under way.
   *
   * @param problem why there is no verdict, or which download it waits for
   */
  record Report(
      Exercise exercise,
      @Nullable Drilling drilling,
      @Nullable Verdict verdict,
      @Nullable String problem) {
    static Report checking(Exercise exercise) {
      return new Report(exercise, null, null, null);
    }

    List<String> output() {
      return verdict == null ? List.of() : verdict.output();
    }
  }

  /** The files, or why they cannot be read. */
  private record Snapshot(@Nullable Sources sources, @Nullable String problem) {
    static Snapshot of(Exercise exercise) {
      try {
        return new Snapshot(exercise.attempt(), null);
      } catch (RuntimeException e) {
        return new Snapshot(null, Problems.explain(e));
      }
    }
  }

  private record Request(Exercise exercise, long serial) {}

  private final Examiner examiner;
  private final Progress progress;
  private final ClassArchives archives;
  private final Consumer<Report> listener;
  private final Consumer<String> warnings;
  private final Thread thread = new Thread(this::checkOnEachChange, "watcher");
  private volatile Request request;
  private volatile boolean closed;
  private long lastRead;

  Watcher(
      Examiner examiner,
      CommandContext context,
      Exercise first,
      Consumer<Report> listener,
      Consumer<String> warnings) {
    this.examiner = examiner;
    this.progress = context.progress();
    this.archives = new ClassArchives(context.workspace());
    this.warnings = warnings;
    this.listener = listener;
    this.request = new Request(first, 0);
    examiner.reportFetchingTo(
        line -> listener.accept(new Report(request.exercise(), null, null, line.strip())));
    thread.start();
  }

  /** Checks this exercise now, and from now on. */
  synchronized void watch(Exercise exercise) {
    request = new Request(exercise, request.serial() + 1);
  }

  private void checkOnEachChange() {
    while (!closed) {
      Request current = request;
      Snapshot files = Snapshot.of(current.exercise());
      try {
        listener.accept(Report.checking(current.exercise()));
        Report report = check(current, files);
        // A verdict on a half-written file would be shown for only a moment.
        if (isOutdated(current, files)) {
          continue;
        }
        listener.accept(report);
        examiner.prepareFor(current.exercise());
        archives.makeDuring(() -> awaitChange(current, files), warnings);
      } catch (CancellationException newerSave) {
        // The next round checks it.
      } catch (RuntimeException e) {
        listener.accept(new Report(current.exercise(), null, null, Problems.explain(e)));
        awaitChange(current, files);
      }
    }
  }

  private void awaitChange(Request current, Snapshot files) {
    while (!isOutdated(current, files)) {
      LockSupport.parkNanos(BETWEEN_READS.toNanos());
    }
  }

  private Report check(Request current, Snapshot files) {
    Sources sources = files.sources();
    if (sources == null) {
      return new Report(current.exercise(), null, null, files.problem());
    }
    Conditions conditions =
        new Conditions(
            () ->
                System.nanoTime() - lastRead > BETWEEN_READS.toNanos()
                    && isOutdated(current, files),
            null,
            drilling -> announce(current.exercise(), drilling));
    Verdict verdict = examiner.judge(current.exercise(), sources, conditions);
    progress.record(current.exercise(), sources, verdict);
    return new Report(current.exercise(), null, verdict, null);
  }

  private void announce(Exercise exercise, Drilling drilling) {
    listener.accept(new Report(exercise, drilling, null, null));
    if (drilling.done() == 0) {
      // The next save may come at any moment from now on.
      examiner.prepareFor(exercise);
    }
  }

  private boolean isOutdated(Request current, Snapshot files) {
    boolean outdated =
        closed || !request.equals(current) || !Snapshot.of(current.exercise()).equals(files);
    lastRead = System.nanoTime();
    return outdated;
  }

  @Override
  public void close() {
    closed = true;
    try {
      thread.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
