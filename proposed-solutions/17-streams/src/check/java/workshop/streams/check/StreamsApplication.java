package workshop.streams.check;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.admin.ListTransactionsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TransactionListing;
import org.apache.kafka.clients.admin.TransactionState;
import org.apache.kafka.common.TopicPartition;
import workshop.checks.harness.BrokerClients;
import workshop.checks.harness.Program;
import workshop.checks.harness.ScratchGroup;
import workshop.checks.harness.ScratchTopic;

/** A Streams application as the broker sees it: a group, transactions and internal topics. */
final class StreamsApplication {
  private static final Set<TransactionState> UNFINISHED =
      Set.of(TransactionState.ONGOING, TransactionState.PREPARE_COMMIT);

  private final BrokerClients broker;
  private final ScratchGroup group;
  private final String id;
  private final List<ScratchTopic> inputs;

  StreamsApplication(BrokerClients broker, ScratchGroup group, List<ScratchTopic> inputs) {
    this.broker = broker;
    this.group = group;
    this.id = group.name();
    this.inputs = inputs;
  }

  String id() {
    return id;
  }

  /** Afterwards the output is final, so a wrong result needs no timeout to be known as wrong. */
  void awaitCaughtUp(Program program) {
    program.await("read both of its topics to their ends, and commit", this::isCaughtUp);
  }

  /** What the broker does for a dead instance after its timeouts, without the wait. */
  void expireSessions() {
    broker.await(broker.admin().fenceProducers(unfinishedTransactions()).all());
    group.evictMembers();
  }

  /** Offsets are read before ends: what is committed upstream has been written downstream. */
  boolean isCaughtUp() {
    Map<TopicPartition, Long> committed = new HashMap<>();
    broker
        .await(broker.admin().listConsumerGroupOffsets(id).partitionsToOffsetAndMetadata())
        .forEach((partition, offset) -> committed.put(partition, offset.offset()));
    return inputs.stream().allMatch(input -> reaches(committed, input.endOffsets()))
        && reaches(committed, repartitionEnds())
        && unfinishedTransactions().isEmpty();
  }

  private static boolean reaches(
      Map<TopicPartition, Long> committed, Map<TopicPartition, Long> ends) {
    return ends.entrySet().stream()
        .allMatch(end -> committed.getOrDefault(end.getKey(), 0L) >= end.getValue());
  }

  private Map<TopicPartition, Long> repartitionEnds() {
    List<String> topics = new ArrayList<>(broker.await(broker.admin().listTopics().names()));
    topics.removeIf(topic -> !topic.startsWith(id + "-") || !topic.endsWith("-repartition"));
    Map<TopicPartition, OffsetSpec> request = new HashMap<>();
    for (var topic : broker.await(broker.admin().describeTopics(topics).allTopicNames()).values()) {
      for (var each : topic.partitions()) {
        request.put(new TopicPartition(topic.name(), each.partition()), OffsetSpec.latest());
      }
    }
    Map<TopicPartition, Long> ends = new HashMap<>();
    broker
        .await(broker.admin().listOffsets(request).all())
        .forEach((partition, end) -> ends.put(partition, end.offset()));
    return ends;
  }

  private List<String> unfinishedTransactions() {
    var options = new ListTransactionsOptions().filterStates(UNFINISHED);
    return broker.await(broker.admin().listTransactions(options).all()).stream()
        .map(TransactionListing::transactionalId)
        .filter(transaction -> transaction.startsWith(id + "-"))
        .toList();
  }
}
