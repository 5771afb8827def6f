package workshop.checks.harness;

import java.util.function.Supplier;
import workshop.checks.verdict.Behaviour;
import workshop.checks.verdict.Behaviour.Status;
import workshop.checks.verdict.Verdict;
import workshop.support.SetupException;

/** What one run of a check came to, and whether the machine may be to blame for that. */
final class Attempt {
  // Shares of a core that other processes leave to a thread.
  private static final double BUSY = 0.3;
  private static final double STARVED = 0.125;

  private static final int LENIENCY_WHEN_BUSY = 3;

  private final Supplier<Verdict> outcome;
  private final boolean timedOut;
  private final boolean stalled;
  private final double shareDuring;
  private final double share;

  /** A wrong result is in doubt too, as a delay can end a session or let a lock expire. */
  private Attempt(Supplier<Verdict> outcome, Status status, Machine machine) {
    this.outcome = outcome;
    timedOut = status == Status.TIMED_OUT;
    boolean failed = timedOut || status == Status.FAILED;
    stalled = failed && (machine.hasStalled() || !machine.brokerResponds());
    shareDuring = failed ? machine.recentShare() : 1;
    // Measured again now that the programs are gone, so that their own load does not count.
    share = shareDuring < BUSY ? Machine.shareNow() : 1;
  }

  static Attempt finished(Verdict verdict, Machine machine) {
    Status status = verdict.stoppedAt().map(Behaviour::status).orElse(Status.PASSED);
    return new Attempt(() -> verdict, status, machine);
  }

  /** One of the harness's own calls failed, which on a slow machine is a timeout too. */
  static Attempt brokenOff(RuntimeException cause, Machine machine) {
    return new Attempt(
        () -> {
          throw cause;
        },
        Status.TIMED_OUT,
        machine);
  }

  boolean isInDoubt() {
    // What starved the check may have ended only just now.
    return stalled || share < BUSY || shareDuring < STARVED;
  }

  /** How many times longer the limits of a second attempt should be. */
  int leniency() {
    return share < BUSY ? LENIENCY_WHEN_BUSY : 1;
  }

  /** Throws what broke the run off, if anything did. */
  Verdict verdict() {
    return outcome.get();
  }

  /** The same, but there is no verdict if the machine is the likely cause of a failure. */
  Verdict finalVerdict() {
    if (share < STARVED && (timedOut || stalled)) {
      throw new SetupException(
          "This machine is too busy to tell a slow program from a wrong one, so there is no verdict.",
          "Close what keeps it busy, or wait for that to end, and check again.");
    }
    if (stalled) {
      throw noVerdictAfterStall();
    }
    return verdict();
  }

  static SetupException noVerdictAfterStall() {
    return new SetupException(
        "The check was paused for seconds, as when a laptop sleeps, so there is no verdict.",
        "Check again. If it happens again, run: ./workshop doctor");
  }
}
