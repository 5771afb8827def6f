package workshop.generator;

import java.time.Duration;

/** When each record is due: a burst at once, then so many a second. Times are in nanoseconds. */
final class Pace {
  /** Records a second, after the burst, when the user chose no rate. */
  static final double DEFAULT_RATE = 2;

  /**
   * What a run with no end may write before it slows to the default rate, whatever the topic keeps.
   */
  static final long ENDLESS_ALLOWANCE_BYTES = 250_000_000;

  private static final double SECOND = 1e9;

  /** After a pause or a suspended laptop, the run catches up by no more than this. */
  private static final long LONGEST_CATCH_UP = Duration.ofMillis(100).toNanos();

  private long burst;
  private double interval;
  private long allowance;
  private double due;

  private Pace(int burst, double perSecond, long allowance) {
    this.burst = burst;
    this.interval = SECOND / perSecond;
    this.allowance = allowance;
  }

  static Pace defaultRateAfter(int burst) {
    return new Pace(burst, DEFAULT_RATE, Long.MAX_VALUE);
  }

  static Pace fullSpeed() {
    return new Pace(0, Double.POSITIVE_INFINITY, Long.MAX_VALUE);
  }

  static Pace steady(double perSecond, boolean endless) {
    return new Pace(0, perSecond, endless ? ENDLESS_ALLOWANCE_BYTES : Long.MAX_VALUE);
  }

  boolean isFullSpeed() {
    return interval == 0;
  }

  /** How long until the next record is due, at this time since the start. Zero or less: now. */
  long untilDue(long now) {
    if (now - due > LONGEST_CATCH_UP) {
      due = now;
    }
    return (long) (due - now);
  }

  /**
   * Notes a record of this size. True if it used up the allowance, so that the pace has dropped.
   */
  boolean sent(int bytes) {
    if (--burst <= 0) {
      due += interval;
    }
    allowance -= bytes;
    boolean slowing = allowance < 0 && interval < SECOND / DEFAULT_RATE;
    if (slowing) {
      interval = SECOND / DEFAULT_RATE;
    }
    return slowing;
  }
}
