package workshop.usersapi.given;

import static java.util.concurrent.TimeUnit.SECONDS;
import static java.util.stream.Collectors.toMap;

import java.time.Instant;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import workshop.support.ClusterConnection;
import workshop.support.NewTopics;
import workshop.support.SetupException;

/** Notices what a consumer does not report: a changed topic, an outage, and expired tombstones. */
public final class TopicWatcher {
  private final Admin admin;
  private final String name;
  private final UsersDb db;
  private final TopicDescription topic;
  // The cache has every record that was written before this time, or is loading from nothing.
  private Instant completeAt = Instant.now();
  private volatile Instant expiry = Instant.MAX;
  volatile boolean reachable = true;

  public TopicWatcher(ClusterConnection cluster, String name, UsersDb db) {
    this.admin = cluster.admin();
    this.name = name;
    this.db = db;
    cluster.requireTopics(List.of(name));
    this.topic = cluster.await(describe());
    applySettings(cluster.await(config()));
  }

  public List<TopicPartition> partitions() {
    return topic.partitions().stream().map(p -> new TopicPartition(name, p.partition())).toList();
  }

  /** Ends only by throwing, when the cache can no longer be trusted. */
  public void watch() throws InterruptedException {
    while (Instant.now().isBefore(expiry)) {
      boolean answered = look();
      if (reachable && !answered) {
        System.err.println("Waiting: no broker answers, or a partition has no leader.");
      }
      reachable = answered;
      Thread.sleep(500);
    }
    throw outdated("could not be read for longer than delete.retention.ms");
  }

  /** Each request asks, so a process that wakes from a long pause serves nothing outdated. */
  String status() {
    String following = !db.loaded ? "loading" : reachable ? "ok" : "degraded";
    return Instant.now().isBefore(expiry) ? following : "failed";
  }

  public static SetupException outdated(String how) {
    return new SetupException(
        "The topic " + how + ", so the cache no longer matches it.", "Start the program again.");
  }

  /** Returns whether every partition's leader answered. */
  private boolean look() throws InterruptedException {
    try {
      TopicDescription now = describe().get(2, SECONDS);
      if (!now.topicId().equals(topic.topicId()) || now.partitions().size() > partitions().size()) {
        throw outdated("was created again or given more partitions");
      } else if (now.partitions().stream().anyMatch(p -> p.leader() == null)) {
        return false;
      }
      applySettings(config().get(2, SECONDS));
      Instant asked = Instant.now();
      var latest = partitions().stream().collect(toMap(p -> p, p -> OffsetSpec.latest()));
      var committed = new ListOffsetsOptions(IsolationLevel.READ_COMMITTED);
      var ends = admin.listOffsets(latest, committed).all().get(2, SECONDS);
      long deadline = System.nanoTime() + SECONDS.toNanos(2);
      boolean caughtUp = true;
      for (var end : ends.entrySet()) {
        caughtUp &= db.await(end.getKey().partition(), end.getValue().offset(), deadline);
      }
      completeAt = caughtUp ? asked : completeAt;
      return true;
    } catch (ExecutionException | TimeoutException e) {
      if (NewTopics.isUnknown(e)) {
        throw outdated("was deleted");
      }
      return false;
    }
  }

  private void applySettings(Config config) {
    String policy = config.get("cleanup.policy").value();
    if (policy.contains("delete")) {
      throw new SetupException(
          "The topic " + name + " has cleanup.policy=" + policy + ", so old users would be lost.",
          "Fix it with: ./kafka-exec.sh \"kafka-configs --alter --topic %s --add-config cleanup.policy=compact\""
              .formatted(name));
    }
    // A tombstone that we have not read is newer than completeAt, and is kept at least this long.
    expiry = completeAt.plusMillis(Long.parseLong(config.get("delete.retention.ms").value()));
  }

  private Future<TopicDescription> describe() {
    return admin.describeTopics(List.of(name)).allTopicNames().thenApply(all -> all.get(name));
  }

  private Future<Config> config() {
    var resource = new ConfigResource(ConfigResource.Type.TOPIC, name);
    return admin.describeConfigs(List.of(resource)).all().thenApply(all -> all.get(resource));
  }
}
