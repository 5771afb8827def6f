package workshop.cluster;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsSpec;
import org.apache.kafka.clients.admin.ListTopicsOptions;
import org.apache.kafka.common.TopicPartitionInfo;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import workshop.support.SetupException;
import workshop.workspace.Wait;

/** Asks brokers whether they can serve clients, without leaving a topic or a group behind. */
public final class Readiness implements AutoCloseable {
  private static final int CALL_TIMEOUT_MS = 2000;

  private final Admin admin;
  private final Set<Integer> ids;

  public Readiness(List<Node> brokers) {
    ids = brokers.stream().map(Node::id).collect(Collectors.toSet());
    admin =
        Admin.create(
            Map.of(
                AdminClientConfig.BOOTSTRAP_SERVERS_CONFIG, Node.addresses(brokers),
                AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, CALL_TIMEOUT_MS,
                AdminClientConfig.REQUEST_TIMEOUT_MS_CONFIG, CALL_TIMEOUT_MS,
                AdminClientConfig.RETRY_BACKOFF_MS_CONFIG, 20,
                AdminClientConfig.RETRY_BACKOFF_MAX_MS_CONFIG, 40,
                AdminClientConfig.RECONNECT_BACKOFF_MS_CONFIG, 20,
                AdminClientConfig.RECONNECT_BACKOFF_MAX_MS_CONFIG, 40));
    // Loads the protocol's hundreds of classes now, while the brokers boot, not at the first call.
    var _ = List.of(ApiKeys.API_VERSIONS, Errors.NONE);
  }

  /**
   * Waits until the brokers are ready.
   *
   * @param wholeCluster false if some of the cluster's brokers are meant to stay down
   * @param requireAlive throws if there is no point in waiting on
   */
  public void await(boolean wholeCluster, Runnable requireAlive) {
    BooleanSupplier ready =
        () -> {
          requireAlive.run();
          return wholeCluster ? servesClients() : caughtUp();
        };
    if (!Wait.TO_START.until(ready)) {
      throw tooSlow();
    }
  }

  static SetupException tooSlow() {
    return new SetupException(
        "The cluster was not ready after " + Wait.TO_START.limit().toSeconds() + " seconds.",
        "See why with: ./workshop cluster ps, and ./workshop cluster logs BROKER");
  }

  /** For a whole cluster: a record can be produced to any partition, and any group be joined. */
  private boolean servesClients() {
    try {
      return registered() && groupsCanBeJoined() && partitions().allMatch(this::inSync);
    } catch (ExecutionException notYet) {
      return false;
    }
  }

  /** For some brokers of a cluster: they have caught up with each partition that has a leader. */
  private boolean caughtUp() {
    try {
      return registered() && partitions().allMatch(p -> p.leader() == null || inSync(p));
    } catch (ExecutionException notYet) {
      return false;
    }
  }

  /** The id of the cluster that answers, or nothing if it will not say. */
  String clusterId() {
    try {
      return get(admin.describeCluster().clusterId());
    } catch (ExecutionException e) {
      return "";
    }
  }

  private boolean registered() throws ExecutionException {
    return get(admin.describeCluster().nodes()).stream().map(n -> n.id()).toList().containsAll(ids);
  }

  /**
   * Asking for a group's offsets makes Kafka create the offsets topic and load it, but creates no
   * group. Names that differ by one in their last letter fall into consecutive partitions.
   */
  private boolean groupsCanBeJoined() throws ExecutionException {
    var all = new ListConsumerGroupOffsetsSpec();
    get(admin.listConsumerGroupOffsets(Map.of("up-a", all, "up-b", all, "up-c", all)).all());
    return true;
  }

  private Stream<TopicPartitionInfo> partitions() throws ExecutionException {
    Set<String> names = get(admin.listTopics(new ListTopicsOptions().listInternal(true)).names());
    return get(admin.describeTopics(names).allTopicNames()).values().stream()
        .flatMap(topic -> topic.partitions().stream());
  }

  private boolean inSync(TopicPartitionInfo partition) {
    return partition.leader() != null
        && partition.replicas().stream()
            .filter(replica -> ids.contains(replica.id()))
            .allMatch(partition.isr()::contains);
  }

  private static <T> T get(Future<T> result) throws ExecutionException {
    try {
      return result.get();
    } catch (InterruptedException e) {
      throw Wait.interrupted();
    }
  }

  @Override
  public void close() {
    admin.close(Duration.ZERO);
  }
}
