package workshop.incidents.shop;

import static java.util.stream.Collectors.toMap;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.serialization.StringSerializer;
import workshop.workspace.Wait;

/** The shop's topics. Each is remembered as it was created, so that a check can compare. */
public final class Topics {
  public record Original(Uuid id, int replicas, Map<String, String> settings) {}

  private final String servers;
  private final Admin admin;
  private final Map<String, Original> originals = new ConcurrentHashMap<>();

  Topics(String servers) {
    this.servers = servers;
    admin =
        Admin.create(
            Map.of(
                "bootstrap.servers", servers,
                "request.timeout.ms", 2000,
                "default.api.timeout.ms", 4000,
                "retry.backoff.ms", 20));
  }

  public Admin admin() {
    return admin;
  }

  public void create(NewTopic topic) {
    var created = admin.createTopics(List.of(topic));
    originals.put(
        topic.name(),
        new Original(
            get(created.topicId(topic.name())),
            get(created.replicationFactor(topic.name())),
            valuesOf(List.copyOf(get(created.config(topic.name())).entries()))));
  }

  public Map<String, Original> originals() {
    return Map.copyOf(originals);
  }

  public Set<String> names() {
    return get(admin.listTopics().names());
  }

  public TopicDescription describe(String topic) {
    return List.copyOf(get(admin.describeTopics(List.of(topic)).allTopicNames()).values())
        .getFirst();
  }

  /** Those in force, wherever they are set. */
  public Map<String, String> settings(String topic) {
    var resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
    return valuesOf(
        get(admin.describeConfigs(List.of(resource)).all()).values().stream()
            .flatMap(config -> config.entries().stream())
            .toList());
  }

  private static Map<String, String> valuesOf(List<ConfigEntry> entries) {
    return entries.stream()
        .collect(toMap(ConfigEntry::name, entry -> String.valueOf(entry.value())));
  }

  /** Writes records as if another program had, and returns where each went. */
  public List<RecordMetadata> send(List<ProducerRecord<String, String>> records) {
    // One request at a time: a new partition may refuse the first, and accept the second.
    Map<String, Object> config =
        Map.of(
            "bootstrap.servers",
            servers,
            "client.id",
            "other",
            "max.in.flight.requests.per.connection",
            1,
            "retry.backoff.ms",
            20);
    try (var producer =
        new KafkaProducer<>(config, new StringSerializer(), new StringSerializer())) {
      List<Future<RecordMetadata>> sent = new ArrayList<>();
      records.forEach(record -> sent.add(producer.send(record)));
      producer.flush();
      return sent.stream().map(Topics::get).toList();
    }
  }

  /** Waits for the result of one of Kafka's calls. */
  public static <T> T get(Future<T> result) {
    try {
      return result.get();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof KafkaException cause ? cause : new KafkaException(e.getCause());
    } catch (InterruptedException e) {
      throw Wait.interrupted();
    }
  }
}
