package workshop.checks.drills;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentNavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;
import workshop.agent.drills.LibraryClasses;
import workshop.checks.drills.Invariant.Violation;
import workshop.checks.harness.Clock;
import workshop.checks.harness.Failure;
import workshop.checks.harness.ProgramLauncher;
import workshop.checks.harness.Run;
import workshop.checks.verdict.Behaviour;
import workshop.support.NativeLibrary;

/**
 * A check's last behaviour. It runs a workload undisturbed and notes its steps, then injects each
 * event at those steps, and tests the invariants after each.
 */
public final class Drills {
  /** A drill waits for about half of its time, and each worker takes memory. */
  private static final int WORKERS = 2;

  private static final long FIRST_OF_EIGHT_DIGITS = 10_000_000;
  private static final Duration FOREVER = Duration.ofDays(1);

  private final Run run;
  private final Workload workload;
  private Set<Event> events = Set.of();
  private final List<Invariant> invariants = new ArrayList<>();

  /** Known once the undisturbed run is over. */
  private record Rehearsed(List<Drill> drills, boolean isClassic) {}

  private final CompletableFuture<Rehearsed> rehearsed = new CompletableFuture<>();
  private final ConcurrentNavigableMap<Integer, RuntimeException> failures =
      new ConcurrentSkipListMap<>();
  private final AtomicInteger taken = new AtomicInteger();
  private final AtomicInteger passed = new AtomicInteger();
  private volatile boolean cancelled;

  private Drills(Run run, Workload workload) {
    this.run = run;
    this.workload = workload;
  }

  public static Drills drills(Run run, Workload workload) {
    return new Drills(run, workload);
  }

  /** Only those that the exercise's README has prepared the learner for. */
  public Drills under(Event... chosen) {
    events = Set.of(chosen);
    return this;
  }

  /** Judges now. The claim says what the invariants mean, and names the behaviour. */
  public void require(String claim, Invariant... all) {
    invariants.addAll(List.of(all));
    invariants.add(Invariants::getsItsWorkDone);
    invariants.add(Invariants::dropsOnlyWhatIsReplicated);
    run.behaviour(Behaviour.DRILLS + claim, this::search);
  }

  private void search() {
    ProgramLauncher launcher = run.handOverToDrills();
    run.reportDrills(0, 0);
    Path classes = run.folder().resolve("drill-classes");
    TimeRewriter.copy(launcher.classes(), classes);
    TimeRewriter.extract(
        workload.waitingClasses, launcher.addedLibraries(), classes.resolve(LibraryClasses.FOLDER));
    long firstToken = run.random().nextLong(FIRST_OF_EIGHT_DIGITS, 9 * FIRST_OF_EIGHT_DIGITS);
    List<CompletableFuture<Void>> workers = new ArrayList<>();
    try {
      run.clock().raiseIfCancelled();
      for (int started = 0; started < WORKERS; started++) {
        DrillWorker worker = new DrillWorker(run, launcher, classes, workload, firstToken);
        workers.add(
            CompletableFuture.runAsync(
                () -> work(worker), task -> new Thread(task, "drills").start()));
      }
      int[] reported = {0};
      run.clock()
          .until(
              () -> {
                if (passed.get() > reported[0] && failures.isEmpty()) {
                  reported[0] = passed.get();
                  run.reportDrills(reported[0], rehearsed.join().drills().size());
                }
                return workers.stream().allMatch(CompletableFuture::isDone);
              },
              FOREVER);
    } finally {
      cancelled = true;
      workers.forEach(CompletableFuture::join);
    }
    if (!failures.isEmpty()) {
      throw failures.firstEntry().getValue();
    }
  }

  /**
   * A failure ends the later drills only. An earlier one may fail too, and is the one to report.
   */
  private void work(DrillWorker worker) {
    AtomicInteger index = new AtomicInteger(taken.getAndIncrement());
    Clock clock =
        run.clock().cancelledBy(() -> cancelled || failures.lowerKey(index.get()) != null);
    try (worker) {
      if (index.get() == 0) {
        Outcome outcome = judged(new DrillRun(worker, Drill.UNDISTURBED, clock, false).play());
        List<Drill> drills = new ArrayList<>(List.of(Drill.UNDISTURBED));
        drills.addAll(new Plan(outcome.steps).drills(events, workload.isSlowToStart));
        rehearsed.complete(new Rehearsed(drills, outcome.instances().get(0).recorder.isClassic));
        passed.incrementAndGet();
        index.set(taken.getAndIncrement());
      } else {
        worker.topics(Item.Kind.GOOD);
        clock.until(rehearsed::isDone, FOREVER);
      }
      Rehearsed known = rehearsed.join();
      for (; index.get() < known.drills().size(); index.set(taken.getAndIncrement())) {
        clock.raiseIfCancelled();
        judged(
            new DrillRun(worker, known.drills().get(index.get()), clock, known.isClassic()).play());
        passed.incrementAndGet();
      }
    } catch (CancellationException noLongerNeeded) {
      // The check was cancelled, or an earlier drill has failed.
    } catch (RuntimeException e) {
      failures.put(index.get(), e);
    }
  }

  private Outcome judged(Outcome outcome) {
    NativeLibrary.raiseIfReportedIn(output(outcome));
    for (Invariant invariant : invariants) {
      Optional<Violation> violation = invariant.test(outcome);
      if (violation.isPresent()) {
        throw told(violation.get(), outcome);
      }
    }
    return outcome;
  }

  private Failure told(Violation violation, Outcome outcome) {
    List<String> timeline = Timeline.of(outcome, violation);
    if (violation.items().isEmpty()) {
      outcome.instances().stream()
          .filter(instance -> instance.output().hasUncaughtException())
          .findFirst()
          .ifPresent(crashed ->
              crashed.output().exception(run.programPackage()).stream()
                  .limit(3)
                  .forEach(timeline::add));
    }
    return violation.failure().showing(timeline).withOutput(output(outcome));
  }

  private static List<String> output(Outcome outcome) {
    List<String> lines = new ArrayList<>();
    for (Instance instance : outcome.instances()) {
      if (instance.number > 0) {
        lines.add(instance.isSecondMember ? ">>> the second member" : ">>> after a restart");
      }
      lines.addAll(instance.output().lines());
    }
    return lines;
  }
}
