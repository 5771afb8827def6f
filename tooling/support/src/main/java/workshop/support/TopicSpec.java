package workshop.support;

import java.util.Map;
import org.apache.kafka.clients.admin.NewTopic;

/** A topic as an exercise, a scenario or a lab needs it. */
public record TopicSpec(String name, int partitions, Map<String, String> config) {
  public TopicSpec(String name, int partitions) {
    this(name, partitions, Map.of());
  }

  public TopicSpec named(String otherName) {
    return new TopicSpec(otherName, partitions, config);
  }

  NewTopic request(int replicas) {
    return new NewTopic(name, partitions, (short) replicas).configs(config);
  }
}
