package workshop.generator;

import java.time.Instant;
import java.time.InstantSource;
import java.util.OptionalLong;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;

/** A scenario's only sources of randomness and time, so that a seed decides all of its records. */
record Seed(SplittableRandom random, InstantSource clock) {
  private static final long YEAR_2025_MS = 1_735_689_600_000L;
  private static final long DAY_MS = 86_400_000;
  private static final long TICK_MS = 500;

  /** With a number, time is simulated: it starts on a day in 2025, and ticks at each reading. */
  static Seed of(OptionalLong number) {
    if (number.isEmpty()) {
      return new Seed(new SplittableRandom(), InstantSource.system());
    }
    SplittableRandom random = new SplittableRandom(number.getAsLong());
    AtomicLong now = new AtomicLong(YEAR_2025_MS + random.nextInt(365) * DAY_MS);
    return new Seed(random, () -> Instant.ofEpochMilli(now.getAndAdd(TICK_MS)));
  }
}
