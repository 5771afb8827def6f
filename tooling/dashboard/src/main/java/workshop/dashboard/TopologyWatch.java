package workshop.dashboard;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.clients.admin.ListTopicsOptions;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartitionInfo;
import workshop.dashboard.Topology.Broker;
import workshop.dashboard.Topology.Partition;
import workshop.dashboard.Topology.Topic;

/** Asks for the brokers and topics. */
final class TopologyWatch {
  static final int MAX_TOPICS = 1000;

  private TopologyWatch() {}

  /** A cluster lists only the brokers that are up, so the names say which others there are. */
  static Topology look(Link link, String prefix, Map<Integer, String> names) {
    int timeLimit = link.timeLimitMillis();
    var cluster = link.admin().describeCluster(new DescribeClusterOptions().timeoutMs(timeLimit));
    var listed = link.admin().listTopics(new ListTopicsOptions().timeoutMs(timeLimit)).names();
    Set<Integer> up =
        link.require(cluster.nodes()).stream().map(Node::id).collect(Collectors.toSet());
    List<String> wanted =
        link.require(listed).stream()
            // A share group's dead letters must go to a topic whose name starts with "dlq.".
            .filter(name -> name.startsWith(prefix) || name.startsWith("dlq." + prefix))
            .sorted()
            .limit(MAX_TOPICS)
            .toList();
    var described =
        link.admin()
            .describeTopics(wanted, new DescribeTopicsOptions().timeoutMs(timeLimit))
            .topicNameValues();
    List<Topic> topics =
        link.answered(described).values().stream()
            .map(TopologyWatch::topic)
            .sorted(Comparator.comparing(Topic::name))
            .toList();
    if (topics.isEmpty() && wanted.size() > 1) {
      // No answer is not the same as no topics.
      link.require(described.values().iterator().next());
    }

    Map<Integer, String> all = new TreeMap<>(names);
    up.forEach(id -> all.putIfAbsent(id, "broker " + id));
    topics.stream()
        .flatMap(topic -> topic.partitions().stream())
        .flatMap(partition -> partition.replicas().stream())
        .forEach(id -> all.putIfAbsent(id, "broker " + id));
    List<Broker> brokers =
        all.entrySet().stream()
            .map(broker ->
                new Broker(broker.getKey(), broker.getValue(), up.contains(broker.getKey())))
            .toList();
    return new Topology(String.valueOf(link.require(cluster.clusterId())), brokers, topics);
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
