package workshop.testing.check;

import static workshop.checks.harness.Failure.seen;
import static workshop.testing.check.Report.Event.DETAIL;
import static workshop.testing.check.Report.Event.FAILED;
import static workshop.testing.check.Report.Event.FINISHED;
import static workshop.testing.check.Report.Event.PASSED;
import static workshop.testing.check.Report.Event.SKIPPED;
import static workshop.testing.check.Report.Event.STARTED;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import workshop.checks.harness.Failure;
import workshop.checks.harness.Program;
import workshop.checks.harness.Run;

/** Judges the rounds as one JVM runs them: the right program, each bug, and the right one again. */
final class AttendeesTests {
  private static final Duration TO_PASS = Duration.ofSeconds(10);

  /** Longer, as a test that fails may first wait for a timeout of its own. */
  private static final Duration TO_FAIL = Duration.ofSeconds(15);

  private final Run run;
  private final Program jvm;
  private final GivenProgram given;

  AttendeesTests(Run run) {
    this.run = run;
    this.jvm = run.program();
    this.given = new GivenProgram(run.exercise());
  }

  void mustPass() {
    start();
    Report report = await(0, "the given program", TO_PASS);
    if (report.has(FAILED)) {
      throw failsOnTheRightProgram(report);
    }
    jvm.requireWritten(1);
    if (!report.has(PASSED)) {
      throw seen("No test ran.%s", skipped(report))
          .expected("A test for each step.")
          .why("A build in which no test runs is green, whatever the program does.")
          .lookAt("Each test needs @Test, and must not be private, static or @Disabled.");
    }
  }

  void mustCatchBugsOf(int... steps) {
    for (int step : steps) {
      jvm.requireWritten(step);
      Bug.ALL.stream().filter(bug -> bug.step() == step).forEach(this::mustCatch);
    }
  }

  /** Otherwise a test that can pass only once would seem to catch every bug. */
  void mustPassAgain() {
    Report report = await(Bug.ALL.size() + 1, "the given program", TO_PASS);
    if (report.has(FAILED)) {
      throw seen("%s passed on the given program, and later failed on it:", failed(report))
          .expected("The same result each time.")
          .why("A flaky test fails with no bug, so people learn to ignore it.")
          .lookAt("What it takes from outside: a file, a system property, the time or chance.")
          .showing(report.all(DETAIL));
    }
  }

  private void start() {
    List<Path> versions = new ArrayList<>(List.of(given.right()));
    for (Bug bug : Bug.ALL) {
      run.clock().raiseIfCancelled();
      versions.add(given.with(bug));
    }
    versions.add(given.right());
    List<String> arguments = new ArrayList<>(List.of(run.classes().toString()));
    for (int round = 0; round < versions.size(); round++) {
      report(round).create();
      arguments.add(versions.get(round).toString());
      arguments.add(report(round).file().toString());
    }
    // A TopologyTestDriver has a folder in there, which stays if the check ends before the test.
    jvm.set("java.io.tmpdir", run.folder());
    // JUnit picks the order of the tests, so it may come to a later step first.
    jvm.mayLeaveStepsUnwritten()
        .startThrough(Rounds.class, arguments.toArray(String[]::new))
        .mayThrow();
  }

  private void mustCatch(Bug bug) {
    int caught = Bug.ALL.indexOf(bug);
    run.reportDrills(caught, Bug.ALL.size());
    Report report = await(caught + 1, "a program in which " + bug.what(), TO_FAIL);
    if (!report.has(FAILED)) {
      throw seen("No test fails on a program in which %s.%s", bug.what(), skipped(report))
          .expected("A test that catches this bug.")
          .why(bug.harm())
          .lookAt("Step " + bug.step() + ": " + bug.hint());
    }
  }

  private Report await(int round, String program, Duration limit) {
    Report report = report(round);
    boolean inTime = run.eventually(() -> jvm.hasEnded() || report.has(FINISHED), limit);
    if (report.has(FINISHED)) {
      return report;
    }
    String test = report.has(STARTED) ? report.all(STARTED).getLast() : "JUnit";
    if (inTime) {
      throw seen("The JVM exited with status %d during %s, on %s.", jvm.status(), test, program)
          .expected("Each test returns, or throws.")
          .why("System.exit ends all the tests, and with status 0 the build may look green.")
          .lookAt("A call to System.exit. To fail a test, use an assertion.");
    }
    long seconds = run.clock().allowed(limit).toSeconds();
    throw seen("After %d s, %s was still running, on %s.", seconds, test, program)
        .expected("The tests end in a few seconds, whether they pass or fail.")
        .why("A test that hangs blocks the build, and does not say what is wrong.")
        .lookAt(
            "A loop, or a get() or join() with no timeout. A MockProducer without autoComplete"
                + " answers only when you call completeNext or errorNext.");
  }

  private Failure failsOnTheRightProgram(Report report) {
    List<String> changed = given.changedIn(run.classes());
    String look =
        changed.isEmpty()
            ? "That test's input, and what it expects."
            : "You have changed %s. The check uses its own copy, as it was given."
                .formatted(String.join(" and ", changed));
    return seen("%s fails on the given program, which has no bug:", failed(report))
        .expected("Every test passes on it.")
        .why("A test that also fails on right code cannot show that there is a bug.")
        .lookAt(look)
        .showing(report.all(DETAIL));
  }

  private Report report(int round) {
    return new Report(run.folder().resolve("round-" + round));
  }

  private static String failed(Report report) {
    return report.all(FAILED).getFirst();
  }

  private static String skipped(Report report) {
    return report.has(SKIPPED) ? " JUnit skipped " + report.all(SKIPPED).getFirst() + "." : "";
  }
}
