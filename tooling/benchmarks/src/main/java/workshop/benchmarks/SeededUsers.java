package workshop.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.LongSerializer;
import workshop.support.NewTopics;

/** A compacted topic that holds the users 1 to {@code count}, one record each. */
record SeededUsers(String servers, int count) {
  static final String TOPIC = "kafka-exercise-user-data-topic";
  static final int PARTITIONS = 3;

  private static final List<String> FIRST_NAMES =
      List.of("Ada", "Zoë", "Mohammed", "美咲", "Priya", "Oluwaseun", "Joan");
  private static final List<String> LAST_NAMES =
      List.of("Byron", "Nguyen", "Kowalczyk", "García", "Okafor");

  static String json(long id) {
    return "{\"id\":"
        + id
        + ",\"firstName\":\""
        + FIRST_NAMES.get((int) (id % FIRST_NAMES.size()))
        + "\",\"lastName\":\""
        + LAST_NAMES.get((int) (id % LAST_NAMES.size()))
        + "\",\"dateOfBirth\":\""
        + LocalDate.ofEpochDay(id % 12_007)
        + "T15:00:00+02:00\"}";
  }

  SeededUsers write() throws ExecutionException, InterruptedException {
    try (Admin admin = Admin.create(Map.of(ProducerConfig.BOOTSTRAP_SERVERS_CONFIG, servers))) {
      // Segments keep their default size and age, so the cleaner stays out of the measurements.
      var compacted = Map.of(TopicConfig.CLEANUP_POLICY_CONFIG, TopicConfig.CLEANUP_POLICY_COMPACT);
      var topic = new NewTopic(TOPIC, PARTITIONS, (short) 1).configs(compacted);
      NewTopics.create(admin, topic).get();
    }
    Map<String, Object> config =
        Map.of(
            ProducerConfig.BOOTSTRAP_SERVERS_CONFIG,
            servers,
            ProducerConfig.BATCH_SIZE_CONFIG,
            256 * 1024);
    AtomicLong stored = new AtomicLong();
    try (var producer =
        new KafkaProducer<>(config, new LongSerializer(), new ByteArraySerializer())) {
      for (long id = 1; id <= count; id++) {
        producer.send(
            new ProducerRecord<>(TOPIC, id, json(id).getBytes(UTF_8)),
            (where, failure) -> stored.addAndGet(failure == null ? 1 : 0));
      }
    }
    if (stored.get() != count) {
      throw new IllegalStateException("Only " + stored + " of " + count + " users were stored.");
    }
    return this;
  }
}
