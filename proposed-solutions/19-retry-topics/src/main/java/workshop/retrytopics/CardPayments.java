package workshop.retrytopics;

import java.time.Duration;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import workshop.atleastonce.given.Ledger;
import workshop.retrytopics.given.RetryPolicy;
import workshop.support.Settings;
import workshop.support.StopSignal;

/** Runs {@link RetryingIntake}. The first argument, if any, is the delay in milliseconds. */
public final class CardPayments {
  private static final int MAX_ATTEMPTS = 3;

  public static void main(String[] args) throws InterruptedException, ExecutionException {
    String delay = args.length > 0 ? args[0] : "2000";
    if (!delay.matches("[0-9]{1,9}")) {
      System.err.println("The delay must be a number of milliseconds. For example: 2000");
      System.exit(2);
    }
    Settings settings = Settings.load();
    String topic = settings.topic("card-payments");
    var policy =
        new RetryPolicy(
            settings.prefixed("retry-card-payments"),
            Duration.ofMillis(Long.parseLong(delay)),
            MAX_ATTEMPTS,
            settings.prefixed("dead-card-payments"));
    settings.requireCluster(topic, policy.retryTopic(), policy.deadLetterTopic());

    Properties config = settings.clientProperties();
    config.put(ConsumerConfig.GROUP_ID_CONFIG, settings.group("card-payments-intake"));
    config.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
    config.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);
    // A record takes 25 s at most: a ledger call of 5 s, and one send.
    // So a batch takes 250 s, within max.poll.interval.ms (300 s).
    config.put(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 10);

    // A copy is larger than its original. Its topic's max.message.bytes must allow that too.
    Properties copies = settings.clientProperties();
    copies.put(ProducerConfig.MAX_REQUEST_SIZE_CONFIG, 2 * 1024 * 1024);
    // A copy is stored or fails within 5 s + 15 s. The defaults allow three minutes.
    copies.put(ProducerConfig.MAX_BLOCK_MS_CONFIG, 5_000);
    copies.put(ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG, 15_000);
    copies.put(ProducerConfig.REQUEST_TIMEOUT_MS_CONFIG, 10_000);

    StopSignal stop = StopSignal.onCtrlC();
    try (var consumer =
            new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer());
        var producer =
            new KafkaProducer<>(copies, new ByteArraySerializer(), new ByteArraySerializer())) {
      var intake =
          new RetryingIntake(consumer, producer, Ledger.connectUnreliably(settings), policy);
      consumer.subscribe(List.of(topic, policy.retryTopic()));
      while (!stop.requested()) {
        intake.pollOnce();
      }
      consumer.commitSync();
    }
  }
}
