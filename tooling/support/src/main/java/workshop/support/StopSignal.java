package workshop.support;

import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * Turns Ctrl-C into a request that a loop can see. A JVM ends as soon as its shutdown hooks return,
 * so the hook here waits for the loop's thread, which can then close its clients.
 */
public final class StopSignal {
  private final CountDownLatch requested = new CountDownLatch(1);

  private StopSignal() {}

  /** From now on, Ctrl-C sets the signal and waits for the calling thread to end. */
  public static StopSignal onCtrlC() {
    StopSignal signal = new StopSignal();
    Thread worker = Thread.currentThread();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> signal.stop(worker), "ctrl-c"));
    return signal;
  }

  public boolean requested() {
    return requested.getCount() == 0;
  }

  /** Pauses for the given time, or less if a stop is requested. */
  public void pause(Duration time) throws InterruptedException {
    var _ = requested.await(time.toNanos(), TimeUnit.NANOSECONDS);
  }

  private void stop(Thread worker) {
    requested.countDown();
    try {
      // A thread that called System.exit is waiting for this hook, and will never end.
      while (worker.isAlive() && !isExiting(worker)) {
        worker.join(20);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static boolean isExiting(Thread thread) {
    return Arrays.stream(thread.getStackTrace())
        .anyMatch(frame -> frame.getClassName().equals("java.lang.Shutdown"));
  }
}
