package workshop.basicconsumer;

import java.time.Duration;
import java.util.List;
import java.util.Properties;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.serialization.IntegerDeserializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import workshop.support.Settings;
import workshop.support.StopSignal;

/** Prints a topic's records until it is stopped. The first argument, if any, names its group. */
public final class BasicConsumer {
  private static final Duration POLL_TIMEOUT = Duration.ofMillis(100);

  public static void main(String[] args) {
    Settings settings = Settings.load();
    String topic = settings.topic("test-topic");
    String group =
        args.length > 0 ? settings.prefixed(args[0]) : settings.group("test-consumer-group");
    settings.requireCluster(topic);

    Properties config = settings.clientProperties();
    configure(config, group);
    consume(config, topic, StopSignal.onCtrlC());
  }

  private static void configure(Properties config, String group) {
    // Step 1: Configure the consumer
    config.put(ConsumerConfig.GROUP_ID_CONFIG, group);
    // A new group has no committed offset, and by default would skip what is already in the topic.
    config.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
    // With auto-commit, close() would also commit a batch that failed half-way through.
    config.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);
    // End of step 1
  }

  private static void consume(Properties config, String topic, StopSignal stop) {
    // Step 2: Poll, print and commit
    // close() leaves the group, so that the other members take over immediately.
    try (var consumer =
        new KafkaConsumer<>(config, new IntegerDeserializer(), new StringDeserializer())) {
      consumer.subscribe(List.of(topic));
      while (!stop.requested()) {
        ConsumerRecords<Integer, String> records = consumer.poll(POLL_TIMEOUT);
        for (ConsumerRecord<Integer, String> record : records) {
          System.out.printf(
              "key %d: %s (partition %d, offset %d)%n",
              record.key(), record.value(), record.partition(), record.offset());
        }
        if (!records.isEmpty()) {
          // If this commit fails, the next one covers it.
          consumer.commitAsync();
        }
      }
      // Nothing comes after the last commit, so it must be waited for.
      consumer.commitSync();
    }
    // End of step 2
  }
}
