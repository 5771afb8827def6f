package workshop.exercises.{{package}};

import java.time.Duration;
import java.util.List;
import java.util.Properties;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.serialization.StringDeserializer;
import workshop.support.Settings;
import workshop.support.StopSignal;

/** Prints the value of each record in a topic, until it is stopped. */
public final class Main {
  private static final Duration POLL_TIMEOUT = Duration.ofMillis(100);

  public static void main(String[] args) {
    Settings settings = Settings.load();
    String topic = settings.topic("{{name}}");
    settings.requireCluster(topic);

    Properties config = settings.clientProperties();
    configure(config, settings.group("{{name}}"));
    consume(config, topic, StopSignal.onCtrlC());
  }

  private static void configure(Properties config, String group) {
    // Step 1: Configure the consumer
    config.put(ConsumerConfig.GROUP_ID_CONFIG, group);
    config.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
    // With auto-commit, close() would also commit a batch that failed half-way through.
    config.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);
    // End of step 1
  }

  private static void consume(Properties config, String topic, StopSignal stop) {
    // Step 2: Print, then commit
    try (var consumer =
        new KafkaConsumer<>(config, new StringDeserializer(), new StringDeserializer())) {
      consumer.subscribe(List.of(topic));
      while (!stop.requested()) {
        for (ConsumerRecord<String, String> record : consumer.poll(POLL_TIMEOUT)) {
          System.out.println("received " + record.value());
        }
        // If this commit fails, the next one covers it.
        consumer.commitAsync();
      }
      consumer.commitSync();
    }
    // End of step 2
  }
}
