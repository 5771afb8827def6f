package workshop.room;

import java.time.Duration;
import java.time.InstantSource;
import java.util.LinkedHashMap;
import java.util.SequencedMap;

/** Counts what each sender does, up to a number in each period. */
final class Limit<K> {
  private static final int MOST_SENDERS = 10_000;

  private record Count(long since, int times) {}

  private final int most;
  private final Duration period;
  private final InstantSource clock;
  private final SequencedMap<K, Count> counts = new LinkedHashMap<>();

  Limit(int most, Duration period, InstantSource clock) {
    this.most = most;
    this.period = period;
    this.clock = clock;
  }

  /** False, with nothing counted, if the sender has reached the limit. */
  synchronized boolean allows(K sender, boolean counted) {
    long now = clock.millis();
    Count count = counts.get(sender);
    if (count == null || Math.abs(now - count.since()) >= period.toMillis()) {
      count = new Count(now, 0);
    }
    if (count.times() >= most) {
      return false;
    }
    if (counted) {
      counts.putLast(sender, new Count(count.since(), count.times() + 1));
      if (counts.size() > MOST_SENDERS) {
        counts.pollFirstEntry();
      }
    }
    return true;
  }
}
