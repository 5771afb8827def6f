package workshop.workspace;

import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;

/** How long to wait for something that can only be polled. */
public record Wait(Duration limit) {
  /** Enough for four JVMs to recover their logs on a slow, busy laptop. */
  public static final Wait TO_START = new Wait(Duration.ofSeconds(90));

  private static final long POLL_MS = 10;

  /** True as soon as the condition holds; false if the time runs out first. */
  public boolean until(BooleanSupplier condition) {
    long start = System.nanoTime();
    while (!condition.getAsBoolean()) {
      if (System.nanoTime() - start > limit.toNanos()) {
        return false;
      }
      pause(POLL_MS);
    }
    return true;
  }

  public static void pause(long millis) {
    try {
      Thread.sleep(millis);
    } catch (InterruptedException e) {
      throw interrupted();
    }
  }

  public static CancellationException interrupted() {
    Thread.currentThread().interrupt();
    return new CancellationException();
  }
}
