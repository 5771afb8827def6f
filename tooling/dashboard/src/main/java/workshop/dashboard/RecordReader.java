package workshop.dashboard;

import java.time.Duration;
import java.util.List;
import java.util.Properties;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.jspecify.annotations.Nullable;

/** Reads a range of offsets. With no group, it can neither join one nor commit. */
final class RecordReader implements AutoCloseable {
  private static final Duration POLL = Duration.ofMillis(10);

  /** Large records arrive over several looks, so that other strips keep moving meanwhile. */
  private static final long BYTES_AT_A_TIME = 4 << 20;

  private final Properties config;
  private final Duration timeLimit;
  private @Nullable KafkaConsumer<byte[], byte[]> consumer;
  private boolean closed;

  RecordReader(Properties config, Duration timeLimit) {
    config.remove(ConsumerConfig.GROUP_ID_CONFIG);
    config.put(ConsumerConfig.CLIENT_ID_CONFIG, "workshop-dashboard");
    config.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);
    config.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
    // Retention may delete the oldest records between asking for it and reading it.
    config.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
    config.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_uncommitted");
    config.put(ConsumerConfig.MAX_PARTITION_FETCH_BYTES_CONFIG, 32 * 1024);
    config.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 1);
    config.put(ConsumerConfig.RETRY_BACKOFF_MS_CONFIG, 20);
    config.put(ConsumerConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, (int) timeLimit.toMillis());
    this.config = config;
    this.timeLimit = timeLimit;
  }

  /** Hands over the records from one offset up to another, and returns how far it came. */
  synchronized long read(
      TopicPartition partition, long from, long to, Consumer<ConsumerRecord<byte[], byte[]>> each) {
    if (closed || from >= to) {
      return from;
    }
    if (consumer == null) {
      consumer =
          new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    }
    consumer.assign(List.of(partition));
    consumer.seek(partition, from);
    long deadline = System.nanoTime() + timeLimit.toNanos();
    long bytes = 0;
    long position = from;
    while (position < to && bytes < BYTES_AT_A_TIME && System.nanoTime() - deadline < 0) {
      for (ConsumerRecord<byte[], byte[]> record : consumer.poll(POLL)) {
        if (record.offset() >= from && record.offset() < to) {
          bytes += Math.max(0, record.serializedValueSize());
          each.accept(record);
        }
      }
      position = consumer.position(partition);
    }
    return Math.max(from, Math.min(position, to));
  }

  @Override
  public synchronized void close() {
    closed = true;
    if (consumer != null) {
      consumer.close(CloseOptions.timeout(Duration.ZERO));
    }
  }
}
