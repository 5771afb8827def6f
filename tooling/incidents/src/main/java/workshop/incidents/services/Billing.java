package workshop.incidents.services;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RebalanceInProgressException;
import org.apache.kafka.common.errors.RecordDeserializationException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.utils.Utils;

/** Charges each order, and then commits it. */
final class Billing implements ConsumerRebalanceListener {
  /** This release takes every order for free. */
  private static final String FAULTY_VERSION = "2.4.0";

  private static final Duration POLL_TIMEOUT = Duration.ofMillis(100);

  private final ServiceMain.Context context;
  private final Wire ledger;
  private final KafkaConsumer<String, Order> consumer;
  private final Tally charged = new Tally("INFO Charged %d orders");
  private final Tally repeated = new Tally("WARN %d orders came again, and were charged only once");
  private final Tally free =
      new Tally("INFO %d orders have no amount, so there is nothing to charge");

  Billing(ServiceMain.Context context) throws IOException {
    this.context = context;
    ledger = context.connect();
    consumer =
        new KafkaConsumer<>(
            context.client(),
            new StringDeserializer(),
            (_, value) -> Order.fromJson(new String(value, UTF_8)));
  }

  void run() {
    System.out.println("INFO Version " + context.own("version") + " is starting");
    List<Tally> tallies = List.of(charged, repeated, free);
    try (consumer) {
      consumer.subscribe(List.of(Order.TOPIC), this);
      while (context.running().getAsBoolean()) {
        try {
          handle(consumer.poll(POLL_TIMEOUT));
        } catch (RecordDeserializationException unreadable) {
          moveToDeadLetters(unreadable);
        }
        tallies.forEach(Tally::logIfDue);
      }
    } finally {
      tallies.forEach(Tally::log);
    }
  }

  private void handle(ConsumerRecords<String, Order> batch) {
    long polledAt = System.currentTimeMillis();
    Map<TopicPartition, OffsetAndMetadata> handled = new HashMap<>();
    List<String> ids = new ArrayList<>();
    for (ConsumerRecord<String, Order> record : batch) {
      if (!context.running().getAsBoolean()) {
        break;
      }
      if (record.value() != null) {
        charge(record.value(), polledAt);
        ids.add(Long.toString(record.value().id()));
      }
      handled.put(
          new TopicPartition(record.topic(), record.partition()),
          new OffsetAndMetadata(record.offset() + 1));
    }
    if (context.running().getAsBoolean()) {
      // These are also past a transaction's marker, which would otherwise show as lag.
      handled.putAll(batch.nextOffsets());
    }
    if (!handled.isEmpty() && commit(handled)) {
      ids.addFirst("settle");
      ledger.call(ids.toArray());
    }
  }

  private void charge(Order order, long polledAt) {
    if (context.own("version").equals(FAULTY_VERSION)) {
      free.add("");
    } else if (ledger.call("charge", order.id(), polledAt).contains("repeat")) {
      repeated.add("");
    } else {
      charged.add("");
    }
  }

  private boolean commit(Map<TopicPartition, OffsetAndMetadata> offsets) {
    try {
      consumer.commitSync(offsets);
      return true;
    } catch (CommitFailedException | RebalanceInProgressException e) {
      System.out.println("WARN The batch was not committed: " + e);
      return false;
    }
  }

  private void moveToDeadLetters(RecordDeserializationException unreadable) {
    String topic = context.own("dead.letter.topic");
    if (topic.isEmpty()) {
      throw unreadable;
    }
    Properties config = new Properties();
    config.put("bootstrap.servers", context.settings().getProperty("bootstrap.servers"));
    config.put("max.block.ms", "2000");
    try (var producer =
        new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer())) {
      producer
          .send(
              new ProducerRecord<>(
                  topic,
                  Utils.toNullableArray(unreadable.keyBuffer()),
                  Utils.toNullableArray(unreadable.valueBuffer())))
          .get();
    } catch (ExecutionException | InterruptedException e) {
      throw new KafkaException("The dead letter could not be written to " + topic, e.getCause());
    }
    System.out.printf(
        "WARN Moved %s at offset %d to %s%n",
        unreadable.topicPartition(), unreadable.offset(), topic);
    consumer.seek(unreadable.topicPartition(), unreadable.offset() + 1);
    commit(Map.of(unreadable.topicPartition(), new OffsetAndMetadata(unreadable.offset() + 1)));
  }

  @Override
  public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
    System.out.println(
        partitions.isEmpty()
            ? "INFO Assigned no partitions"
            : partitions.stream()
                .map(partition -> partition + " at offset " + consumer.position(partition))
                .sorted()
                .collect(joining(", ", "INFO Assigned ", "")));
    ledger.call("ready", context.name());
  }

  @Override
  public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
    // Each batch has been committed before the next poll.
  }
}
