package workshop.generator;

import java.time.Duration;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;
import workshop.support.Settings;
import workshop.support.SetupException;
import workshop.support.TerminalText;

/** Sends records, counts those that the brokers acknowledge, and gives up at the first failure. */
final class Delivery implements AutoCloseable {
  /** Long enough for a failover, and short enough that it does not look like a hang. */
  private static final Duration TIME_LIMIT = Duration.ofSeconds(8);

  private static final int BATCH_BYTES = 64 * 1024;

  /** Small, so that even a slow network empties it before a record times out, or after Ctrl-C. */
  private static final int BUFFER_BYTES = 3 * 1024 * 1024;

  private final KafkaProducer<byte[], byte[]> producer;
  private final Callback onAnswer = this::answered;
  private final AtomicLong acknowledged = new AtomicLong();
  private final AtomicReference<@Nullable Exception> failure = new AtomicReference<>();

  Delivery(Properties config) {
    int timeLimit = (int) TIME_LIMIT.toMillis();
    config.put(ProducerConfig.ACKS_CONFIG, "all");
    config.put(ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG, timeLimit);
    config.put(ProducerConfig.MAX_BLOCK_MS_CONFIG, timeLimit);
    config.put(ProducerConfig.REQUEST_TIMEOUT_MS_CONFIG, timeLimit / 2);
    config.put(ProducerConfig.LINGER_MS_CONFIG, 20);
    config.put(ProducerConfig.RETRY_BACKOFF_MS_CONFIG, 20);
    config.putIfAbsent(ProducerConfig.BATCH_SIZE_CONFIG, BATCH_BYTES);
    config.putIfAbsent(ProducerConfig.BUFFER_MEMORY_CONFIG, BUFFER_BYTES);
    config.putIfAbsent(ProducerConfig.CLIENT_ID_CONFIG, "test-data-generator");
    try {
      producer = new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer());
    } catch (KafkaException e) {
      throw new SetupException(
          "The producer's settings are wrong: " + describe(e),
          "Check the file in WORKSHOP_CLIENT_CONFIG.");
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The callback gets the result.
  void send(ProducerRecord<byte[], byte[]> record) {
    try {
      producer.send(record, onAnswer);
    } catch (KafkaException | IllegalStateException e) {
      failure.compareAndSet(null, e);
    }
  }

  private void answered(RecordMetadata where, @Nullable Exception problem) {
    if (problem == null) {
      acknowledged.incrementAndGet();
    } else if (failure.compareAndSet(null, problem)) {
      // Frees a send that waits for room, and fails what is queued without waiting for each batch.
      producer.close(Duration.ZERO);
    }
  }

  long acknowledged() {
    return acknowledged.get();
  }

  boolean hasFailed() {
    return failure.get() != null;
  }

  /** Throws, with the cause and the fix, if any record was not acknowledged. */
  void requireSuccess(Settings settings) {
    Exception problem = failure.get();
    if (problem instanceof TimeoutException) {
      throw new SetupException(
          "No broker acknowledged a record for "
              + TIME_LIMIT.toSeconds()
              + " seconds: the cluster is down, has too few brokers, or has lost the topic.",
          settings.remedy(
              "Check its state with ./workshop cluster ps, and start it with: ./workshop cluster up"));
    }
    if (problem != null) {
      throw new SetupException(
          "A record was refused: " + describe(problem),
          "Check the topic's settings and your access to it, or choose another with --topic.");
    }
  }

  private static String describe(Throwable problem) {
    Throwable cause = problem.getCause();
    return cause == null
        ? TerminalText.printable(String.valueOf(problem.getMessage()))
        : describe(cause);
  }

  /** Waits until every record is acknowledged, or one has failed. */
  @Override
  public void close() {
    producer.close();
  }
}
