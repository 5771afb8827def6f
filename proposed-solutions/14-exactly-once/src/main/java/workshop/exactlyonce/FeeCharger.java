package workshop.exactlyonce;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import workshop.atleastonce.given.Payment;
import workshop.atleastonce.given.PaymentDeserializer;
import workshop.exactlyonce.given.Tariff;
import workshop.support.Service;
import workshop.support.Settings;
import workshop.support.StopSignal;

/** Writes one fee for each payment record. The first argument, if any, names this instance. */
public final class FeeCharger {
  private static final Duration POLL_TIMEOUT = Duration.ofMillis(100);
  private static final Duration PAUSE_AFTER_ABORT = Duration.ofMillis(100);

  private final KafkaConsumer<String, Payment> consumer;
  private final KafkaProducer<String, String> producer;
  private final Tariff tariff;
  private final String feesTopic;

  private FeeCharger(
      KafkaConsumer<String, Payment> consumer,
      KafkaProducer<String, String> producer,
      Tariff tariff,
      String feesTopic) {
    this.consumer = consumer;
    this.producer = producer;
    this.tariff = tariff;
    this.feesTopic = feesTopic;
  }

  public static void main(String[] args) throws InterruptedException {
    Settings settings = Settings.load();
    String topic = settings.topic("payments");
    String feesTopic = settings.prefixed("fees");
    String instance = settings.prefixed("fee-charger-" + (args.length > 0 ? args[0] : "1"));
    settings.requireCluster(topic, feesTopic);

    Properties consumerConfig = settings.clientProperties();
    consumerConfig.put(ConsumerConfig.GROUP_ID_CONFIG, settings.group("fee-chargers"));
    consumerConfig.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
    // A tariff call takes 5 s at most, so a batch takes 50 s, within transaction.timeout.ms (60 s).
    // And one failed call aborts its whole batch, so a large batch would rarely commit.
    consumerConfig.put(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 10);
    Properties producerConfig = settings.clientProperties();
    configure(consumerConfig, producerConfig, instance);

    try (var consumer =
            new KafkaConsumer<>(
                consumerConfig, new StringDeserializer(), new PaymentDeserializer());
        var producer =
            new KafkaProducer<>(producerConfig, new StringSerializer(), new StringSerializer())) {
      consumer.subscribe(List.of(topic));
      new FeeCharger(consumer, producer, new Tariff(settings), feesTopic).run(StopSignal.onCtrlC());
    }
  }

  private static void configure(
      Properties consumerConfig, Properties producerConfig, String instance) {
    // Step 1: Configure both clients
    // The same after a restart, so that the broker can end what the last run left open.
    producerConfig.put(ProducerConfig.TRANSACTIONAL_ID_CONFIG, instance);
    // Offsets are committed by the transaction, and by nothing else.
    consumerConfig.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);
    // By default a consumer also gets the records of aborted transactions.
    consumerConfig.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");
    // End of step 1
  }

  private void run(StopSignal stop) throws InterruptedException {
    // Step 2: Poll, and recover from an abort
    // Fences an earlier run of this instance, and aborts its open transaction.
    producer.initTransactions();
    while (!stop.requested()) {
      ConsumerRecords<String, Payment> records = consumer.poll(POLL_TIMEOUT);
      try {
        if (!records.isEmpty()) {
          charge(records);
        }
      } catch (Service.Unavailable | CommitFailedException retriable) {
        // Any other failure, such as being fenced, ends the program. That is always safe.
        producer.abortTransaction();
        System.out.println("aborted: " + retriable.getMessage());
        // The abort discards the fees, but the consumer's position is still past the batch.
        for (TopicPartition partition : records.partitions()) {
          if (consumer.assignment().contains(partition)) {
            consumer.seek(partition, records.records(partition).get(0).offset());
          }
        }
        stop.pause(PAUSE_AFTER_ABORT);
      }
    }
    // End of step 2
  }

  private void charge(ConsumerRecords<String, Payment> batch) {
    ConsumerRecords<String, Payment> records = withoutNullValues(batch);
    // Step 3: Write fees and offsets together
    producer.beginTransaction();
    for (ConsumerRecord<String, Payment> record : records) {
      // No callback is needed: if a send fails, the transaction cannot commit.
      producer.send(new ProducerRecord<>(feesTopic, record.key(), tariff.feeFor(record.value())));
    }
    // The group's metadata lets the broker reject a member that has lost its partitions.
    producer.sendOffsetsToTransaction(records.nextOffsets(), consumer.groupMetadata());
    producer.commitTransaction();
    System.out.println("fees committed: " + records.count());
    // End of step 3
  }

  /** The batch keeps its next offsets, so that a commit goes past what was skipped. */
  private static ConsumerRecords<String, Payment> withoutNullValues(
      ConsumerRecords<String, Payment> batch) {
    Map<TopicPartition, List<ConsumerRecord<String, Payment>>> kept = new HashMap<>();
    for (ConsumerRecord<String, Payment> record : batch) {
      var partition = new TopicPartition(record.topic(), record.partition());
      if (record.value() == null) {
        System.out.printf(
            "skipped a null value at partition %d, offset %d%n",
            record.partition(), record.offset());
      } else {
        kept.computeIfAbsent(partition, first -> new ArrayList<>()).add(record);
      }
    }
    return new ConsumerRecords<>(kept, batch.nextOffsets());
  }
}
