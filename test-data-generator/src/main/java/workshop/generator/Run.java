package workshop.generator;

import java.time.Duration;
import java.util.OptionalLong;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/** Sends a scenario's records at their pace, until there are enough, it fails or it is stopped. */
final class Run {
  /** How soon a waiting run notices a key, a failure or Ctrl-C. */
  private static final long LONGEST_WAIT = Duration.ofMillis(50).toNanos();

  /** The most that Kafka adds to a record, which is when it has a batch to itself. */
  private static final int OVERHEAD_BYTES = 70;

  private final Records records;
  private final String topic;
  private final OptionalLong count;
  private final Pace pace;
  private volatile boolean paused;
  private volatile boolean stopped;

  Run(Records records, String topic, OptionalLong count, Pace pace) {
    this.records = records;
    this.topic = topic;
    this.count = count;
    this.pace = pace;
  }

  void sendAll(Delivery delivery, Progress progress) {
    long start = System.nanoTime();
    long remaining = count.orElse(Long.MAX_VALUE);
    while (remaining > 0 && !stopped && !delivery.hasFailed()) {
      long wait = pace.isFullSpeed() ? 0 : pace.untilDue(System.nanoTime() - start);
      if (paused || wait > 0) {
        LockSupport.parkNanos(paused ? LONGEST_WAIT : Math.min(wait, LONGEST_WAIT));
        continue;
      }
      ProducerRecord<byte[], byte[]> record = records.next(topic);
      delivery.send(record);
      remaining--;
      if (pace.sent(OVERHEAD_BYTES + length(record.key()) + length(record.value()))) {
        progress.say(
            "That is %d MB. Slowing to %.0f records a second, to save disk space. --count lifts this limit."
                .formatted(Pace.ENDLESS_ALLOWANCE_BYTES / 1_000_000, Pace.DEFAULT_RATE));
      }
    }
  }

  private static int length(byte @Nullable [] bytes) {
    return bytes == null ? 0 : bytes.length;
  }

  synchronized void togglePause() {
    paused = !paused;
  }

  boolean isPaused() {
    return paused;
  }

  void stop() {
    stopped = true;
  }
}
