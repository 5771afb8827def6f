package workshop.parallelprocessing;

import java.time.Duration;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.serialization.StringDeserializer;
import workshop.parallelprocessing.given.Courier;
import workshop.support.Settings;
import workshop.support.StopSignal;

/**
 * Sends each parcel's updates through a slow courier: in parallel, and in order for each parcel.
 */
public final class ParallelProcessing {
  private static final Duration POLL_TIMEOUT = Duration.ofMillis(50);
  private static final int THREADS = 8;

  public static void main(String[] args) {
    Settings settings = Settings.load();
    String topic = settings.topic("parcel-updates");
    settings.requireCluster(topic);

    Properties config = settings.clientProperties();
    config.put(ConsumerConfig.GROUP_ID_CONFIG, settings.group("parcel-notifier"));
    config.put(ConsumerConfig.GROUP_PROTOCOL_CONFIG, "consumer");
    config.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
    // Auto-commit treats polled records as finished, but here they are only queued.
    config.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);
    // A backlog can exceed its limit by the records of one poll.
    config.put(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 25);

    StopSignal stop = StopSignal.onCtrlC();
    ExecutorService pool = Executors.newFixedThreadPool(THREADS);
    // close() revokes every partition, which makes the backlog finish its work and commit.
    try (var consumer =
        new KafkaConsumer<>(config, new StringDeserializer(), new StringDeserializer())) {
      Backlog backlog = new Backlog(consumer, new Courier(settings), pool);
      consumer.subscribe(List.of(topic), backlog);
      while (!stop.requested()) {
        backlog.dispatch(consumer.poll(POLL_TIMEOUT));
        backlog.commitFinished();
        backlog.pauseWhereFull();
        backlog.throwIfFailed();
      }
    } finally {
      pool.shutdown();
    }
  }
}
