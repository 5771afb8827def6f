package workshop.dashboard;

import java.util.List;
import java.util.Optional;

/** The brokers, and where each partition lives. */
record Topology(String clusterId, List<Broker> brokers, List<Topic> topics) {
  static final Topology UNKNOWN = new Topology("", List.of(), List.of());
  static final int NO_LEADER = -1;

  record Broker(int id, String name, boolean up) {}

  /** The id changes when a topic is deleted and made again. */
  record Topic(String name, String id, List<Partition> partitions) {}

  record Partition(int number, int leader, List<Integer> replicas, List<Integer> inSync) {}

  Optional<Topic> topic(String name) {
    return topics.stream().filter(topic -> topic.name().equals(name)).findFirst();
  }

  String nameOf(int brokerId) {
    return brokers.stream()
        .filter(broker -> broker.id() == brokerId)
        .map(Broker::name)
        .findFirst()
        .orElse("broker " + brokerId);
  }
}
