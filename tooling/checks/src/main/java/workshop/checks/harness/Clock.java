package workshop.checks.harness;

import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/**
 * All of a check's waiting goes through here, so that a newer save can cancel it and a debugger can
 * lift its limits. Cancelling sets a flag: an interrupt would damage the long-lived clients.
 *
 * @param leniency every limit is this many times as long: more than 1 on a second attempt
 */
public record Clock(BooleanSupplier cancelled, boolean unlimited, int leniency) {
  private static final Duration STEP = Duration.ofMillis(3);

  public Clock(BooleanSupplier cancelled, boolean unlimited) {
    this(cancelled, unlimited, 1);
  }

  /** How long a wait with this limit may really last. */
  public Duration allowed(Duration limit) {
    return limit.multipliedBy(leniency);
  }

  /** False if the limit passes first. */
  public boolean until(BooleanSupplier condition, Duration limit) {
    long start = System.nanoTime();
    while (!condition.getAsBoolean()) {
      raiseIfCancelled();
      if (!unlimited && hasPassed(allowed(limit), start)) {
        return false;
      }
      LockSupport.parkNanos(STEP.toNanos());
    }
    return true;
  }

  public void raiseIfCancelled() {
    if (cancelled.getAsBoolean()) {
      throw new CancellationException();
    }
  }

  /** For a thread that no debugger holds up, so its limits are always on. */
  public Clock cancelledBy(BooleanSupplier other) {
    return new Clock(other, false, leniency);
  }

  public static boolean hasPassed(Duration time, long sinceNanos) {
    return System.nanoTime() - sinceNanos > time.toNanos();
  }
}
