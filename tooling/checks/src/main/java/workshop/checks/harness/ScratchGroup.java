package workshop.checks.harness;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.MemberDescription;
import org.apache.kafka.clients.admin.RemoveMembersFromConsumerGroupOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.GroupType;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.GroupIdNotFoundException;
import workshop.support.SetupException;

/** A consumer group of one run, as the broker sees it. */
public final class ScratchGroup {
  private final BrokerClients broker;
  private final String name;

  public ScratchGroup(BrokerClients broker, String name) {
    this.broker = broker;
    this.name = name;
  }

  public String name() {
    return name;
  }

  /** None, if the group does not exist. */
  public List<MemberDescription> members() {
    var description =
        broker.admin().describeConsumerGroups(List.of(name)).describedGroups().get(name);
    Throwable failure =
        Objects.requireNonNull(description)
            .toCompletionStage()
            .handle((found, problem) -> problem)
            .toCompletableFuture()
            .join();
    return failure instanceof GroupIdNotFoundException
        ? List.of()
        : List.copyOf(broker.await(description).members());
  }

  /** Whether its members use the classic group protocol, or its last ones did. */
  public boolean isClassic() {
    return broker
        .await(broker.admin().describeConsumerGroups(List.of(name)).all())
        .values()
        .stream()
        .anyMatch(group -> group.type() == GroupType.CLASSIC);
  }

  /** After a kill: removes every member now, as the session timeout would 45 s later. */
  public void evictMembers() {
    if (!members().isEmpty()) {
      var everyone = new RemoveMembersFromConsumerGroupOptions();
      try {
        broker.await(broker.admin().removeMembersFromConsumerGroup(name, everyone).all());
      } catch (SetupException | IllegalArgumentException e) {
        // The last member may have been leaving by itself.
        if (!members().isEmpty()) {
          throw e;
        }
      }
    }
  }

  /**
   * A member learns of each step of a rebalance with a heartbeat. The protocol is "consumer" or
   * "share": a classic member sets its own pace.
   */
  public void quickenHeartbeats(String protocol) {
    var resource = new ConfigResource(ConfigResource.Type.GROUP, name);
    var often =
        new AlterConfigOp(
            new ConfigEntry(protocol + ".heartbeat.interval.ms", "50"), AlterConfigOp.OpType.SET);
    broker.await(broker.admin().incrementalAlterConfigs(Map.of(resource, List.of(often))).all());
  }

  /** For a group with no members. */
  public void skipToTheEndOf(ScratchTopic topic) {
    Map<TopicPartition, OffsetAndMetadata> ends = new HashMap<>();
    topic.endOffsets().forEach((partition, end) -> ends.put(partition, new OffsetAndMetadata(end)));
    broker.await(broker.admin().alterConsumerGroupOffsets(name, ends).all());
  }

  /** The records that the group would read after a restart. */
  public List<ConsumerRecord<byte[], byte[]>> uncommitted(ScratchTopic topic) {
    return topic.committedRecordsAfter(committed(topic));
  }

  /** For each partition of the topic, the offset that the group would read next; 0 if none. */
  public Map<TopicPartition, Long> committed(ScratchTopic topic) {
    var all =
        broker.await(broker.admin().listConsumerGroupOffsets(name).partitionsToOffsetAndMetadata());
    Map<TopicPartition, Long> offsets = new HashMap<>();
    for (TopicPartition partition : topic.partitions()) {
      var committed = all.get(partition);
      offsets.put(partition, committed == null ? 0 : committed.offset());
    }
    return offsets;
  }
}
