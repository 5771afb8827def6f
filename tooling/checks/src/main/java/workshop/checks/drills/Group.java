package workshop.checks.drills;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.admin.ListShareGroupOffsetsSpec;
import org.apache.kafka.clients.admin.SharePartitionOffsetInfo;
import org.apache.kafka.common.TopicPartition;
import workshop.checks.harness.ScratchGroup;
import workshop.checks.harness.ScratchTopic;

/** A drill's consumer group or share group, as the broker sees it. */
record Group(DrillContext context, ScratchGroup scratch) {
  /** The items that no restart will get again. */
  Set<Item> committed() {
    if (!context.workload.consumes) {
      return Set.of();
    }
    ScratchTopic input = context.topics.input().scratch();
    Map<TopicPartition, Long> offsets =
        context.workload.isShared ? settled(input.partitions().get(0)) : scratch.committed(input);
    return offsets.entrySet().stream()
        .flatMap(at -> context.items(at.getKey().partition(), one -> one < at.getValue()).stream())
        .collect(toSet());
  }

  /** The same, less those that may still be waiting in a topic of the program's own. */
  Set<Item> finallyPassed() {
    boolean mayBeWaiting = context.workload.hasTopicsOfItsOwn() && !hasFinished();
    return committed().stream().filter(item -> !mayBeWaiting || !item.isGood()).collect(toSet());
  }

  boolean hasFinished() {
    var drained = context.workload.drained;
    List<ScratchTopic> inputs = new ArrayList<>(context.topics.others());
    inputs.add(context.topics.input().scratch());
    return committed().containsAll(context.topics.items())
        && (drained == null || drained.test(scratch, inputs))
        && hasFinishedItsRetries();
  }

  private boolean hasFinishedItsRetries() {
    Topics.Topic retries = context.topics.retries();
    return retries == null || scratch.uncommitted(retries.scratch()).isEmpty();
  }

  /** Drills share the retry topic too. */
  void skipEarlierRetries() {
    Topics.Topic retries = context.topics.retries();
    if (retries != null) {
      scratch.skipToTheEndOf(retries.scratch());
    }
  }

  /** What the broker does after its timeouts for instances that are gone, without the wait. */
  void expire(Collection<Instance> gone) {
    Set<String> ids =
        gone.stream().flatMap(instance -> instance.transactionalIds().stream()).collect(toSet());
    if (!ids.isEmpty()) {
      context.broker.await(context.broker.admin().fenceProducers(ids).all());
    }
    // A share group takes a worker's jobs back as soon as its connection closes.
    if (context.workload.consumes && !context.workload.isShared) {
      scratch.evictMembers();
    }
  }

  private Map<TopicPartition, Long> settled(TopicPartition queue) {
    var wanted =
        Map.of(scratch.name(), new ListShareGroupOffsetsSpec().topicPartitions(List.of(queue)));
    var result = context.broker.admin().listShareGroupOffsets(wanted);
    SharePartitionOffsetInfo state =
        context.broker.await(result.partitionsToOffsetInfo(scratch.name())).get(queue);
    if (state == null) {
      return Map.of();
    }
    // The stored start offset can stay behind, where the lag does not.
    return Map.of(queue, state.lag().orElse(1L) == 0 ? Long.MAX_VALUE : state.startOffset());
  }
}
