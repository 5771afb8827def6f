package workshop.agent;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import java.io.IOException;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import workshop.support.Settings;
import workshop.support.User;

/**
 * Does what most programs will do, so that its classes are loaded: in a spare JVM before the
 * attendee saves, and once for the class archive.
 */
final class WarmUp {
  private WarmUp() {}

  static void run(String servers, String topic)
      throws ExecutionException, InterruptedException, IOException {
    Settings settings = Settings.from(Map.of("KAFKA_BOOTSTRAP_SERVERS", servers)::get);
    settings.requireCluster(topic);
    Properties config = settings.clientProperties();

    ObjectMapper mapper = JsonMapper.builder().addModule(new JavaTimeModule()).build();
    String json =
        mapper.writeValueAsString(new User(1, "a", "b", OffsetDateTime.now(ZoneOffset.UTC)));
    String value = "%s %d".formatted(mapper.readValue(json, User.class), 1);
    try (var producer =
        new KafkaProducer<>(config, new StringSerializer(), new StringSerializer())) {
      producer.send(new ProducerRecord<>(topic, "key", value)).get();
    }

    config.put(ConsumerConfig.GROUP_ID_CONFIG, UUID.randomUUID().toString());
    config.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
    config.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 10);
    try (var consumer =
        new KafkaConsumer<>(config, new StringDeserializer(), new StringDeserializer())) {
      consumer.subscribe(List.of(topic));
      consumer.poll(Duration.ofSeconds(10));
      consumer.commitAsync();
      consumer.commitSync();
    }
  }
}
