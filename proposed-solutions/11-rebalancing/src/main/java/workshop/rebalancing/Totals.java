package workshop.rebalancing;

import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RebalanceInProgressException;

/**
 * The totals of this member's partitions. It needs no lock: the polling thread makes every call.
 */
final class Totals implements ConsumerRebalanceListener {
  private static final Duration COMMIT_INTERVAL = Duration.ofMinutes(1);

  private final Consumer<String, String> consumer;
  private final Map<TopicPartition, Total> totals = new HashMap<>();
  private long lastCommit = System.nanoTime();

  Totals(Consumer<String, String> consumer) {
    this.consumer = consumer;
  }

  @Override
  public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
    announce("assigned", partitions);
    // Step 2: Load the assigned totals
    Map<TopicPartition, OffsetAndMetadata> commits = consumer.committed(Set.copyOf(partitions));
    for (TopicPartition partition : partitions) {
      OffsetAndMetadata commit = commits.get(partition);
      if (commit != null) {
        totals.put(partition, Total.from(commit));
      }
    }
    // End of step 2
  }

  @Override
  public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
    announce("revoked", partitions);
    try {
      handOver(partitions);
    } catch (CommitFailedException | RebalanceInProgressException refused) {
      // The next owner starts from an older total and its offset, and is still exact.
      System.err.println("Not committed: " + refused.getMessage());
      totals.keySet().removeAll(partitions);
    }
  }

  private void handOver(Collection<TopicPartition> partitions) {
    // Step 3: Save the revoked totals
    Map<TopicPartition, OffsetAndMetadata> commits = new HashMap<>();
    for (TopicPartition partition : partitions) {
      // A total that stayed here would later overwrite the new owner's commit.
      Total total = totals.remove(partition);
      if (total != null) {
        commits.put(partition, total.toCommit());
      }
    }
    // The next owner may start as soon as this method returns, so wait.
    consumer.commitSync(commits);
    // End of step 3
  }

  @Override
  public void onPartitionsLost(Collection<TopicPartition> partitions) {
    announce("lost", partitions);
    // Step 4: Drop the lost totals
    // No commit: another member may have counted further already.
    partitions.forEach(totals::remove);
    // End of step 4
  }

  void add(ConsumerRecord<String, String> sale) {
    var partition = new TopicPartition(sale.topic(), sale.partition());
    Total total = totals.getOrDefault(partition, Total.ZERO).plus(sale);
    totals.put(partition, total);
    String place = "partition " + sale.partition() + ", offset " + sale.offset();
    System.out.println(
        sale.value() == null
            ? "skipped a null value at " + place
            : place + ": total " + total.cents());
  }

  /** Limits how much must be counted again after a crash. */
  void commitIfDue() {
    if (System.nanoTime() - lastCommit > COMMIT_INTERVAL.toNanos()) {
      Map<TopicPartition, OffsetAndMetadata> all = new HashMap<>();
      totals.forEach((partition, total) -> all.put(partition, total.toCommit()));
      // If this commit fails, the next one covers it.
      consumer.commitAsync(all, null);
      lastCommit = System.nanoTime();
    }
  }

  private static void announce(String event, Collection<TopicPartition> partitions) {
    if (!partitions.isEmpty()) {
      System.out.println(
          event + " " + partitions.stream().map(TopicPartition::partition).sorted().toList());
    }
  }
}
