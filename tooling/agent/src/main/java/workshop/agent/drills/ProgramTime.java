package workshop.agent.drills;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Time, as a program in a drill has it: the harness points the program's pauses, timeouts and clock
 * readings here. An outage of minutes, or a call that outlasts any timeout, then takes a second.
 */
public final class ProgramTime {
  /** A system property: the name of the next run's {@link Pace}. */
  public static final String PACE = "workshop.drill.pace";

  /**
   * A system property: whether to wait before each poll, not in it. A consumer with a network
   * thread otherwise wakes up for a fetch's first partition, and returns the second only by chance.
   */
  public static final String WAIT_BEFORE_POLLS = "workshop.drill.waitBeforePolls";

  /**
   * A system property: whether the clock keeps real time at any pace. A due time from a fast clock
   * would be hours away for the next start.
   */
  public static final String REAL_CLOCK = "workshop.drill.realClock";

  public enum Pace {
    /** Pauses and empty polls are cut short. */
    BRISK,
    /** The clock runs fast too: a minute passes in 10 ms. */
    RACING,
    /** Every timeout is cut short too. A correct program must allow for any to run out. */
    IMPATIENT
  }

  public static final Duration LONGEST_TIMEOUT = Duration.ofMillis(200);
  private static final Duration LONGEST_POLL = Duration.ofMillis(10);
  private static final Duration BEFORE_A_POLL = Duration.ofMillis(3);
  private static final Duration LONGEST_PAUSE = Duration.ofMillis(5);
  private static final Duration MEANT_AS_FOREVER = Duration.ofHours(1);
  private static final int FAST_CLOCK_RATE = 6000;

  private static volatile Pace pace = Pace.BRISK;
  private static volatile long began;

  private ProgramTime() {}

  static void begin() {
    pace = Pace.valueOf(System.getProperty(PACE));
    began = System.nanoTime();
  }

  public static Duration poll(Duration time) {
    if (Boolean.getBoolean(WAIT_BEFORE_POLLS)) {
      LockSupport.parkNanos(BEFORE_A_POLL.toNanos());
      return Duration.ZERO;
    }
    return shorter(time, LONGEST_POLL);
  }

  public static Duration pause(Duration time) {
    return shorter(time, LONGEST_PAUSE);
  }

  public static Duration timeout(Duration time) {
    return pace == Pace.IMPATIENT ? shorter(time, LONGEST_TIMEOUT) : time;
  }

  /** In nanoseconds. */
  public static long pause(long amount, TimeUnit unit) {
    return pause(Duration.ofNanos(unit.toNanos(amount))).toNanos();
  }

  /** In nanoseconds. */
  public static long timeout(long amount, TimeUnit unit) {
    return timeout(Duration.ofNanos(unit.toNanos(amount))).toNanos();
  }

  public static long pause(long millis) {
    return pause(Duration.ofMillis(millis)).toMillis();
  }

  public static long timeout(long millis) {
    return timeout(Duration.ofMillis(millis)).toMillis();
  }

  public static void sleep(TimeUnit unit, long amount) throws InterruptedException {
    TimeUnit.NANOSECONDS.sleep(pause(amount, unit));
  }

  public static long nanoTime() {
    return System.nanoTime() + nanosGained();
  }

  public static long currentTimeMillis() {
    return now().toEpochMilli();
  }

  public static Instant now() {
    return Instant.now().plusNanos(nanosGained());
  }

  private static long nanosGained() {
    return pace == Pace.BRISK || Boolean.getBoolean(REAL_CLOCK)
        ? 0
        : (System.nanoTime() - began) * FAST_CLOCK_RATE;
  }

  private static Duration shorter(Duration asked, Duration longest) {
    return asked.compareTo(longest) < 0 || asked.compareTo(MEANT_AS_FOREVER) >= 0 ? asked : longest;
  }
}
