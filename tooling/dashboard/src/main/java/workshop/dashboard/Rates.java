package workshop.dashboard;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;

/** How fast the end offsets of one topic's partitions have grown lately. */
final class Rates {
  private static final long OVER_NANOS = Duration.ofSeconds(5).toNanos();
  private static final double AT_LEAST_SECONDS = 1;

  private record Sample(long nanos, Map<TopicPartition, Long> ends) {}

  private final Deque<Sample> samples = new ArrayDeque<>();

  /** Offsets per second, by partition. One that was not measured at both times is left out. */
  Map<Integer, Double> with(long nanos, Map<TopicPartition, Long> ends) {
    samples.removeIf(sample -> nanos - sample.nanos() > OVER_NANOS);
    samples.add(new Sample(nanos, ends));
    Sample first = samples.getFirst();
    double seconds = (nanos - first.nanos()) / 1e9;
    Map<Integer, Double> rates = new HashMap<>();
    ends.forEach((partition, end) -> {
      Long earlier = first.ends().get(partition);
      if (earlier != null && seconds >= AT_LEAST_SECONDS) {
        rates.put(partition.partition(), Math.max(0, end - earlier) / seconds);
      }
    });
    return rates;
  }
}
