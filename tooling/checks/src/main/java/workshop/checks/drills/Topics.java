package workshop.checks.drills;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.Uuid;
import org.jspecify.annotations.Nullable;
import workshop.checks.harness.BrokerClients;
import workshop.checks.harness.ScratchTopic;

/**
 * The topics of a drill. Drills share them, each with its own group. A producer's one topic stands
 * as both input and output.
 *
 * @param fetchBytes a limit under which each fetch returns one batch of each partition
 */
record Topics(
    List<Item> items,
    Topic input,
    @Nullable Topic output,
    @Nullable Topic retries,
    List<ScratchTopic> others,
    int fetchBytes) {
  private static final int BATCH_OVERHEAD = 61;
  private static final int RECORD_OVERHEAD = 10;

  record Topic(ScratchTopic scratch, Uuid id) {
    static Topic of(BrokerClients broker, ScratchTopic topic) {
      var described = broker.admin().describeTopics(List.of(topic.name())).allTopicNames();
      return new Topic(topic, broker.await(described).values().iterator().next().topicId());
    }

    String name() {
      return scratch.name();
    }

    /** A request has one or the other, by its version. */
    boolean isCalled(String otherName, Uuid otherId) {
      return name().equals(otherName) || id.equals(otherId);
    }
  }

  /** Writes each batch of the items as one batch to each partition, and returns the fetchBytes. */
  static int fill(BrokerClients broker, ScratchTopic input, Workload workload, List<Item> items) {
    List<Future<RecordMetadata>> results = new ArrayList<>();
    int[][] bytes = new int[2][2];
    try (var producer =
        broker.newProducer(Map.of("linger.ms", 4000, "enable.idempotence", false))) {
      for (Item item : Stream.concat(items.stream(), workload.trailing(items).stream()).toList()) {
        if (item.index() > 0 && item.batch() > items.get(item.index() - 1).batch()) {
          producer.flush();
        }
        byte[] key = workload.key.apply(item);
        byte[] value =
            switch (item.kind()) {
              case GOOD -> workload.value.apply(item);
              case NULL -> null;
              case UNREADABLE -> workload.unreadable.apply(item).getBytes(UTF_8);
            };
        results.add(producer.send(input.record(item.partition(), key, value)));
        bytes[item.batch()][item.partition()] +=
            RECORD_OVERHEAD + key.length + (value == null ? 0 : value.length);
      }
    }
    results.forEach(broker::await);
    // A batch that is over the limit comes only with no other partition's.
    return BATCH_OVERHEAD
        + Math.max(Math.max(bytes[0][0], bytes[0][1]), Math.max(bytes[1][0], bytes[1][1]));
  }
}
