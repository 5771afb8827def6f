package workshop.checks.harness;

import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/**
 * All of a check's waiting goes through here, so that a newer save can cancel it and a debugger can
 * lift its limits. Cancelling sets a flag: an interrupt would damage the long-lived clients.
 */
public record Clock(BooleanSupplier cancelled, boolean unlimited) {
  private static final Duration STEP = Duration.ofMillis(3);

  /** False if the limit passes first. */
  public boolean until(BooleanSupplier condition, Duration limit) {
    long start = System.nanoTime();
    while (!condition.getAsBoolean()) {
      if (cancelled.getAsBoolean()) {
        throw new CancellationException();
      }
      if (!unlimited && hasPassed(limit, start)) {
        return false;
      }
      LockSupport.parkNanos(STEP.toNanos());
    }
    return true;
  }

  public static boolean hasPassed(Duration time, long sinceNanos) {
    return System.nanoTime() - sinceNanos > time.toNanos();
  }
}
