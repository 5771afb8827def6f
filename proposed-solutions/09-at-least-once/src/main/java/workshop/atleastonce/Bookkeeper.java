package workshop.atleastonce;

import java.time.Duration;
import java.util.List;
import java.util.Properties;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.serialization.StringDeserializer;
import workshop.atleastonce.given.Ledger;
import workshop.atleastonce.given.Payment;
import workshop.atleastonce.given.PaymentDeserializer;
import workshop.support.Settings;
import workshop.support.StopSignal;

/** Books each payment of a topic in the ledger, once, however often it is delivered. */
public final class Bookkeeper {
  private static final Duration POLL_TIMEOUT = Duration.ofMillis(100);

  public static void main(String[] args) {
    Settings settings = Settings.load();
    String topic = settings.topic("payments");
    settings.requireCluster(topic);

    Properties config = settings.clientProperties();
    // A ledger call takes 5 s at most, so a batch takes 250 s, within max.poll.interval.ms (300 s).
    config.put(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 50);
    configure(config, settings.group("bookkeepers"));
    consume(config, topic, Ledger.connect(settings), StopSignal.onCtrlC());
  }

  private static void configure(Properties config, String group) {
    // Step 1: Commit manually
    config.put(ConsumerConfig.GROUP_ID_CONFIG, group);
    config.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
    // With auto-commit, close() would also commit a batch that failed half-way through.
    config.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);
    // End of step 1
  }

  private static void consume(Properties config, String topic, Ledger ledger, StopSignal stop) {
    // Step 2: Work, then commit
    try (var consumer =
        new KafkaConsumer<>(config, new StringDeserializer(), new PaymentDeserializer())) {
      consumer.subscribe(List.of(topic));
      while (!stop.requested()) {
        ConsumerRecords<String, Payment> records = consumer.poll(POLL_TIMEOUT);
        records.forEach(record -> book(record, ledger));
        if (!records.isEmpty()) {
          // A crash before this line, or a commit that a rebalance rejects, only repeats the batch.
          consumer.commitAsync();
        }
      }
      // Not in a finally block: after a failure, the last batch was not all booked.
      consumer.commitSync();
    }
    // End of step 2
  }

  private static void book(ConsumerRecord<String, Payment> record, Ledger ledger) {
    if (record.value() == null) {
      // A null value never reaches the deserializer. It has no payment in it, so nothing is lost.
      System.out.printf(
          "skipped a null value at partition %d, offset %d%n", record.partition(), record.offset());
      return;
    }
    // Step 3: Make the booking idempotent
    Payment payment = record.value();
    // The id is the same when Kafka delivers a record again, and when the sender sends it again.
    boolean isNew = ledger.credit(payment.id(), payment.account(), payment.cents());
    System.out.println((isNew ? "booked " : "already booked ") + payment);
    // End of step 3
  }
}
