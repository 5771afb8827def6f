package workshop.usersapi.given;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;
import workshop.support.ClusterConnection;
import workshop.support.SetupException;
import workshop.support.TopicSpec;

/** Makes sure that the topic is fit to hold users, and watches that it stays the same topic. */
public final class UsersTopic implements AutoCloseable {
  private static final int PARTITIONS = 3;
  // The last two make compaction quick enough to watch. Leave them at their defaults at work.
  private static final Map<String, String> CONFIG =
      Map.of(
          TopicConfig.CLEANUP_POLICY_CONFIG, TopicConfig.CLEANUP_POLICY_COMPACT,
          TopicConfig.SEGMENT_MS_CONFIG, "30000",
          TopicConfig.MIN_CLEANABLE_DIRTY_RATIO_CONFIG, "0.01");
  private static final Duration WATCH_INTERVAL = Duration.ofMillis(500);
  private static final Duration WATCH_TIMEOUT = Duration.ofSeconds(2);
  private static final Duration RETRY_INTERVAL = Duration.ofMillis(20);
  private static final int MAX_RETRIES = 250;

  private final ClusterConnection cluster;
  private final String name;
  private final Consumer<Throwable> onChange;
  private volatile boolean reachable = true;
  private volatile boolean closed;

  public UsersTopic(ClusterConnection cluster, String name, Consumer<Throwable> onChange) {
    this.cluster = cluster;
    this.name = name;
    this.onChange = onChange;
  }

  public String name() {
    return name;
  }

  /** Whether, when last asked, a broker answered and every partition had a leader. */
  public boolean isReachable() {
    return reachable;
  }

  /** Creates the topic if it is missing, starts to watch it, and returns its partitions. */
  public List<TopicPartition> prepare() {
    if (cluster.createIfMissing(new TopicSpec(name, PARTITIONS, CONFIG))) {
      System.out.println("Created the compacted topic " + name + ".");
    }
    requireCompacted(onceKnown(this::config));
    TopicDescription loaded = onceKnown(this::describe);
    Thread watcher = new Thread(() -> watch(loaded), "users-topic-watcher");
    watcher.setDaemon(true);
    watcher.setUncaughtExceptionHandler((dead, failure) -> onChange.accept(failure));
    watcher.start();
    return loaded.partitions().stream().map(p -> new TopicPartition(name, p.partition())).toList();
  }

  /** The error for a topic that is no longer the one that was loaded. */
  public SetupException changed(String how) {
    return new SetupException(
        "The topic " + name + " " + how + ", so the cache no longer matches it.",
        "Start the program again to load the topic afresh.");
  }

  private void requireCompacted(Config config) {
    String policy = config.get(TopicConfig.CLEANUP_POLICY_CONFIG).value();
    if (policy.contains(TopicConfig.CLEANUP_POLICY_DELETE)) {
      throw new SetupException(
          "The topic %s has cleanup.policy=%s, so Kafka would delete users as they age."
              .formatted(name, policy),
          "Mend it with: ./kafka-exec.sh \"kafka-configs --alter --topic %s --add-config cleanup.policy=compact\""
              .formatted(name));
    }
  }

  /** A consumer with assigned partitions reports none of this: it carries on, or waits. */
  private void watch(TopicDescription loaded) {
    while (!closed) {
      try {
        Thread.sleep(WATCH_INTERVAL.toMillis());
        TopicDescription now = describe().get(WATCH_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS);
        if (!now.topicId().equals(loaded.topicId())) {
          throw changed("was deleted and made again");
        }
        if (now.partitions().size() > loaded.partitions().size()) {
          throw changed("was given more partitions");
        }
        reachable = now.partitions().stream().allMatch(p -> p.leader() != null);
      } catch (ExecutionException | TimeoutException e) {
        if (isUnknownTopic(e)) {
          throw changed("was deleted");
        }
        reachable = false;
      } catch (InterruptedException e) {
        return;
      }
    }
  }

  /** A broker learns of a new topic a moment after the controller has made it. */
  private <T> T onceKnown(Supplier<KafkaFuture<T>> request) {
    for (int retries = 0; ; retries++) {
      KafkaFuture<T> answer = request.get();
      Future<Boolean> unknown =
          answer
              .toCompletionStage()
              .handle((value, failure) -> isUnknownTopic(failure))
              .toCompletableFuture();
      if (!cluster.await(unknown) || retries == MAX_RETRIES) {
        return cluster.await(answer);
      }
      LockSupport.parkNanos(RETRY_INTERVAL.toNanos());
    }
  }

  private static boolean isUnknownTopic(@Nullable Throwable failure) {
    return failure != null
        && (failure instanceof UnknownTopicOrPartitionException
            || isUnknownTopic(failure.getCause()));
  }

  private KafkaFuture<TopicDescription> describe() {
    return cluster
        .admin()
        .describeTopics(List.of(name))
        .allTopicNames()
        .thenApply(all -> all.get(name));
  }

  private KafkaFuture<Config> config() {
    var topic = new ConfigResource(ConfigResource.Type.TOPIC, name);
    return cluster.admin().describeConfigs(List.of(topic)).all().thenApply(all -> all.get(topic));
  }

  @Override
  public void close() {
    closed = true;
  }
}
