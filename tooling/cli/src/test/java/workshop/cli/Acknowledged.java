package workshop.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import workshop.support.ClusterConnection;
import workshop.support.Settings;
import workshop.support.TopicSpec;

/** The records that a checkout's cluster has promised to keep. */
final class Acknowledged {
  private static final TopicPartition PARTITION = new TopicPartition("kept", 0);

  private final Settings settings;
  private final Map<Long, String> byOffset = new ConcurrentHashMap<>();

  Acknowledged(Checkout checkout) {
    settings = Settings.from(Map.of("KAFKA_BOOTSTRAP_SERVERS", "127.0.0.1:" + checkout.port)::get);
  }

  void addSome() {
    try (ClusterConnection cluster = ClusterConnection.open(settings)) {
      cluster.createIfMissing(new TopicSpec(PARTITION.topic(), 1));
    }
    assertThat(offer(100, Duration.ofSeconds(30))).isEqualTo(100);
  }

  /** Returns how many were acknowledged in time. */
  int offer(int count, Duration limit) {
    int before = byOffset.size();
    Properties config = settings.clientProperties();
    config.put("max.in.flight.requests.per.connection", 1);
    var producer = new KafkaProducer<>(config, new StringSerializer(), new StringSerializer());
    for (int i = 0; i < count; i++) {
      String value = UUID.randomUUID().toString();
      var _ =
          producer.send(
              new ProducerRecord<>(PARTITION.topic(), value),
              (stored, failure) -> {
                if (failure == null) {
                  byOffset.put(stored.offset(), value);
                }
              });
    }
    producer.close(limit);
    return byOffset.size() - before;
  }

  void assertAllAreThere() {
    Map<Long, String> found = new HashMap<>();
    var text = new StringDeserializer();
    Properties config = settings.clientProperties();
    config.put("fetch.max.wait.ms", 10);
    try (var consumer = new KafkaConsumer<>(config, text, text)) {
      consumer.assign(List.of(PARTITION));
      consumer.seekToBeginning(List.of(PARTITION));
      await()
          .pollInSameThread()
          .pollInterval(Duration.ofMillis(1))
          .atMost(Duration.ofSeconds(30))
          .untilAsserted(() -> {
            consumer.poll(Duration.ofMillis(100)).forEach(r -> found.put(r.offset(), r.value()));
            assertThat(byOffset.entrySet())
                .isNotEmpty()
                .filteredOn(sent -> !sent.getValue().equals(found.get(sent.getKey())))
                .isEmpty();
          });
    }
  }
}
