package workshop.dashboard;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * The servers, and where each partition lives.
 *
 * @param controller null if the cluster does not say. It may have a broker's id
 * @param coordinators the partitions of the offsets topic, if we may see it. Their leaders hold the
 *     groups
 */
record Topology(
    String clusterId,
    List<Server> brokers,
    @Nullable Server controller,
    List<Topic> topics,
    @JsonIgnore List<Partition> coordinators) {
  static final Topology UNKNOWN = new Topology("", List.of(), null, List.of(), List.of());
  static final int NO_LEADER = -1;

  enum State {
    UP,
    DOWN,
    UNKNOWN
  }

  record Server(int id, String name, State state) {}

  /** The id changes when a topic is deleted and made again. */
  record Topic(String name, String id, List<Partition> partitions) {}

  record Partition(int number, int leader, List<Integer> replicas, List<Integer> inSync) {}

  Optional<Topic> topic(String name) {
    return topics.stream().filter(topic -> topic.name().equals(name)).findFirst();
  }

  Optional<Partition> partition(TopicPartition name) {
    return topic(name.topic())
        .filter(topic -> name.partition() < topic.partitions().size())
        .map(topic -> topic.partitions().get(name.partition()));
  }

  /** Without a controller, a broker that is down stays the leader. */
  boolean hasLiveLeader(Partition partition) {
    return brokers.stream()
        .anyMatch(it -> it.id() == partition.leader() && it.state() != State.DOWN);
  }

  /**
   * A listing leaves out, with no error, the groups of a coordinator that is down. One that is left
   * alone may not have loaded its latest groups.
   */
  boolean canListEveryGroup() {
    return coordinators.isEmpty()
        ? brokers.stream().allMatch(broker -> broker.state() == State.UP)
        : coordinators.stream()
            .allMatch(it -> hasLiveLeader(it) && 2 * it.inSync().size() >= it.replicas().size());
  }

  String nameOf(int brokerId) {
    return brokers.stream()
        .filter(broker -> broker.id() == brokerId)
        .map(Server::name)
        .findFirst()
        .orElse("broker " + brokerId);
  }
}
