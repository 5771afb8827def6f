package workshop.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.LongDeserializer;
import org.apache.kafka.common.serialization.LongSerializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;
import workshop.testing.ShelfUpdaterTest.FakeShelf;
import workshop.testing.given.PricePublisher;
import workshop.testing.given.ShelfUpdater;

/** The test of step 3, with real clients. The guide quotes it. */
abstract class ShelfUpdaterOnABroker {
  private static final TopicPartition PARTITION = new TopicPartition("prices", 0);

  abstract String bootstrapServers();

  @Test
  void showsEachPriceAndThenCommits() throws Exception {
    Properties config = new Properties();
    config.put(ConsumerConfig.BOOTSTRAP_SERVERS_CONFIG, bootstrapServers());
    try (var admin = Admin.create(config);
        var producer = new KafkaProducer<>(config, new StringSerializer(), new LongSerializer())) {
      admin.createTopics(List.of(new NewTopic("prices", 1, (short) 1))).all().get();
      new PricePublisher(producer).publish("tea", 250).get();
      new PricePublisher(producer).publish("coffee", 700).get();
    }

    config.put(ConsumerConfig.GROUP_ID_CONFIG, "shelves");
    config.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
    config.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);
    try (var consumer =
        new KafkaConsumer<>(config, new StringDeserializer(), new LongDeserializer())) {
      FakeShelf shelf = new FakeShelf();
      ShelfUpdater updater = new ShelfUpdater(consumer, shelf);

      // The first polls are empty, while the consumer joins its group.
      await()
          .pollInSameThread()
          .untilAsserted(() -> {
            updater.pollOnce();
            assertThat(shelf.prices).isEqualTo(Map.of("tea", 250L, "coffee", 700L));
          });
      assertThat(consumer.committed(Set.of(PARTITION)).get(PARTITION).offset()).isEqualTo(2);
    }
  }
}
