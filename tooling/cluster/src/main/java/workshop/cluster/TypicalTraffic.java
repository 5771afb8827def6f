package workshop.cluster;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import workshop.support.NewTopics;
import workshop.workspace.Wait;

/** The requests that the workshop sends, so that a rehearsing broker loads the classes for them. */
final class TypicalTraffic {
  private static final String TOPIC = "rehearsal";
  private static final List<String> PROTOCOLS = List.of("classic", "consumer");

  private TypicalTraffic() {}

  static void sendTo(String servers) {
    try (Admin admin = Admin.create(Map.of(ProducerConfig.BOOTSTRAP_SERVERS_CONFIG, servers))) {
      NewTopic topic =
          new NewTopic(TOPIC, 1, (short) 1).configs(Map.of("cleanup.policy", "compact"));
      NewTopics.create(admin, topic).join();
      produceInTransaction(servers);
      PROTOCOLS.forEach(protocol -> consume(servers, protocol));
      var config = new ConfigResource(ConfigResource.Type.TOPIC, TOPIC);
      await(admin.describeConfigs(List.of(config)).all());
      await(admin.listGroups().all());
      await(admin.describeConsumerGroups(PROTOCOLS).all());
    }
  }

  // A commit throws if a send in its transaction failed.
  @SuppressWarnings("FutureReturnValueIgnored")
  private static void produceInTransaction(String servers) {
    Map<String, Object> config =
        Map.of(
            ProducerConfig.BOOTSTRAP_SERVERS_CONFIG, servers,
            ProducerConfig.TRANSACTIONAL_ID_CONFIG, TOPIC,
            ProducerConfig.RETRY_BACKOFF_MS_CONFIG, 10);
    try (var producer =
        new KafkaProducer<>(config, new StringSerializer(), new StringSerializer())) {
      producer.initTransactions();
      producer.beginTransaction();
      producer.send(new ProducerRecord<>(TOPIC, "key", "value"));
      producer.commitTransaction();
    }
  }

  private static void consume(String servers, String protocol) {
    Map<String, Object> config =
        Map.of(
            ConsumerConfig.BOOTSTRAP_SERVERS_CONFIG, servers,
            ConsumerConfig.GROUP_ID_CONFIG, protocol,
            ConsumerConfig.GROUP_PROTOCOL_CONFIG, protocol,
            ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest",
            ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 10);
    try (var consumer =
        new KafkaConsumer<>(config, new StringDeserializer(), new StringDeserializer())) {
      consumer.subscribe(List.of(TOPIC));
      Wait.TO_START.until(() -> !consumer.poll(Duration.ofMillis(100)).isEmpty());
      consumer.commitSync();
    }
  }

  private static void await(KafkaFuture<?> result) {
    result.toCompletionStage().toCompletableFuture().join();
  }
}
