package workshop.incidents.shop;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** What billing waits for with each order. A learner cannot change it. */
public final class PaymentProvider {
  private Duration latency = Duration.ofMillis(1);
  private Duration spacing = Duration.ZERO;
  private long nextSlot = System.nanoTime();

  public synchronized void takesForEachCharge(Duration time) {
    latency = time;
  }

  /** A rate limit, for all instances together. Zero lifts it. */
  public synchronized void takesOneChargeEvery(Duration time) {
    spacing = time;
  }

  void call() {
    long end = reserve();
    while (end - System.nanoTime() > 0) {
      LockSupport.parkNanos(end - System.nanoTime());
    }
  }

  private synchronized long reserve() {
    long now = System.nanoTime();
    long slot = nextSlot - now > 0 ? nextSlot : now;
    nextSlot = slot + spacing.toNanos();
    return slot + latency.toNanos();
  }
}
