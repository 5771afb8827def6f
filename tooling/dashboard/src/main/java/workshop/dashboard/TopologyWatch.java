package workshop.dashboard;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.clients.admin.ListTopicsOptions;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.admin.TopicListing;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartitionInfo;
import org.apache.kafka.common.errors.TimeoutException;
import workshop.dashboard.Topology.Partition;
import workshop.dashboard.Topology.Server;
import workshop.dashboard.Topology.State;
import workshop.dashboard.Topology.Topic;

/** Asks for the brokers and topics. */
final class TopologyWatch {
  private static final int MAX_TOPICS = 1000;
  private static final String OFFSETS = "__consumer_offsets";

  private TopologyWatch() {}

  /** A cluster lists only the brokers that are up, so the names say which others there are. */
  static Topology look(Link link, String prefix, Map<Integer, String> names) {
    int timeLimit = link.timeLimitMillis();
    var cluster = link.admin().describeCluster(new DescribeClusterOptions().timeoutMs(timeLimit));
    var listing =
        link.admin().listTopics(new ListTopicsOptions().listInternal(true).timeoutMs(timeLimit));
    Collection<Node> live = link.require(cluster.nodes());
    link.reader().setBrokers(live);
    Set<Integer> up = live.stream().map(Node::id).collect(Collectors.toSet());
    Collection<TopicListing> listed = link.require(listing.listings());
    Stream<String> shown =
        listed.stream()
            .filter(topic -> !topic.isInternal())
            .map(TopicListing::name)
            // A share group's dead letters must go to a topic whose name starts with "dlq.".
            .filter(name -> name.startsWith(prefix) || name.startsWith("dlq." + prefix))
            .sorted()
            .limit(MAX_TOPICS);
    Stream<String> internal = listed.stream().map(TopicListing::name).filter(OFFSETS::equals);
    var described =
        link.admin()
            .describeTopics(
                Stream.concat(shown, internal).toList(),
                new DescribeTopicsOptions().timeoutMs(timeLimit))
            .topicNameValues();
    Map<String, Topic> topics = new TreeMap<>();
    link.answered(described).forEach((name, topic) -> topics.put(name, topic(topic)));
    // No answer is not the same as a deleted topic.
    described.values().stream()
        .filter(answer -> Link.failedWith(answer, TimeoutException.class))
        .forEach(link::require);
    List<Partition> coordinators =
        Optional.ofNullable(topics.remove(OFFSETS)).map(Topic::partitions).orElse(List.of());

    Map<Integer, String> all = new TreeMap<>(names);
    up.forEach(id -> all.putIfAbsent(id, "broker " + id));
    topics.values().stream()
        .flatMap(topic -> topic.partitions().stream())
        .flatMap(partition -> partition.replicas().stream())
        .forEach(id -> all.putIfAbsent(id, "broker " + id));
    List<Server> brokers =
        all.entrySet().stream()
            .map(it ->
                new Server(
                    it.getKey(), it.getValue(), up.contains(it.getKey()) ? State.UP : State.DOWN))
            .toList();
    String id = String.valueOf(link.require(cluster.clusterId()));
    return new Topology(id, brokers, null, List.copyOf(topics.values()), coordinators);
  }

  private static Topic topic(TopicDescription topic) {
    return new Topic(
        topic.name(),
        topic.topicId().toString(),
        topic.partitions().stream().map(TopologyWatch::partition).toList());
  }

  private static Partition partition(TopicPartitionInfo partition) {
    return new Partition(
        partition.partition(),
        partition.leader() == null ? Topology.NO_LEADER : partition.leader().id(),
        partition.replicas().stream().map(Node::id).toList(),
        partition.isr().stream().map(Node::id).sorted().toList());
  }
}
