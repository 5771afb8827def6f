package workshop.checks.harness;

import java.time.Duration;
import java.util.OptionalDouble;

/**
 * Decides when a program has become idle. A thread that has been woken, or whose answer is on its
 * way, looks idle until the system runs it, so on a slow machine it must look so for longer.
 */
final class IdleTimer {
  private static final Duration ENOUGH = Duration.ofMillis(300);

  /** Most idle periods end sooner, and are not worth a sample of the machine. */
  private static final Duration BEFORE_SAMPLING = Duration.ofMillis(120);

  /** If looks are further apart, something was held up, and the time between says nothing. */
  private static final Duration MOST_FOR_ONE_LOOK = Duration.ofMillis(100);

  private final Machine machine;
  private long since = System.nanoTime();
  private long lastLook = since;
  private long rested;

  IdleTimer(Machine machine) {
    this.machine = machine;
  }

  /** To be told what each look has shown. */
  boolean isReached(boolean looksAtRest) {
    long now = System.nanoTime();
    rested += Math.min(now - lastLook, MOST_FOR_ONE_LOOK.toNanos());
    lastLook = now;
    if (!looksAtRest) {
      since = now;
      rested = 0;
    }
    if (rested < BEFORE_SAMPLING.toNanos()) {
      return false;
    }
    OptionalDouble slowdown = machine.slowdownSince(since);
    return slowdown.isPresent() && rested >= ENOUGH.toNanos() * slowdown.getAsDouble();
  }
}
