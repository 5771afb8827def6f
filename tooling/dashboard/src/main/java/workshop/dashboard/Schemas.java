package workshop.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;
import workshop.cluster.ClusterRegistry;
import workshop.dashboard.Avro.SchemaName;
import workshop.dashboard.Topology.Partition;
import workshop.dashboard.Topology.Topic;

/** Finds a writer's schema: by its id in the registry, or by its fingerprint in a topic. */
final class Schemas {
  /** Such a topic has schemas as its values, and their fingerprints as its keys. */
  private static final String TOPIC_SUFFIX = "schemas";

  /** The workshop's registry starts again at id 1 when its topics have been deleted. */
  private record Use(String topicId, SchemaName name) {}

  private final Map<Use, String> found = new ConcurrentHashMap<>();
  private final ClusterRegistry registry;

  Schemas(ClusterRegistry registry) {
    this.registry = registry;
  }

  Optional<String> find(SchemaName name, Topic usedIn, Link link, Topology topology) {
    Use use = new Use(usedIn.id(), name);
    Optional<String> schema =
        Optional.ofNullable(found.get(use))
            .or(() ->
                switch (name.framing()) {
                  case REGISTRY -> registry.schema(Integer.parseInt(name.id()));
                  case SINGLE_OBJECT ->
                      topology.topics().stream()
                          .filter(topic -> topic.name().endsWith(TOPIC_SUFFIX))
                          .flatMap(topic -> valuesOf(name.id(), topic, link).stream())
                          .findFirst();
                });
    schema.ifPresent(text -> found.put(use, text));
    return schema;
  }

  private static List<String> valuesOf(String key, Topic topic, Link link) {
    ByteBuffer wanted = UTF_8.encode(key);
    List<String> values = new ArrayList<>();
    for (Partition partition : topic.partitions()) {
      TopicPartition name = new TopicPartition(topic.name(), partition.number());
      long start = link.offsets(List.of(name), OffsetSpec.earliest()).getOrDefault(name, 0L);
      link.reader()
          .read(
              name,
              partition.leader(),
              start,
              Long.MAX_VALUE,
              entry -> {
                if (wanted.equals(entry.record().key()) && entry.record().hasValue()) {
                  values.add(UTF_8.decode(entry.record().value()).toString());
                }
              });
    }
    return values;
  }
}
