package workshop.parallelprocessing;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RebalanceInProgressException;
import workshop.parallelprocessing.given.Courier;

/** The records that were polled and are not yet committed. Only the polling thread calls it. */
final class Backlog implements ConsumerRebalanceListener {
  private static final int MAX_JOBS = 50;
  private static final CompletableFuture<Void> NOTHING = CompletableFuture.completedFuture(null);

  private record Job(String key, long offset, CompletableFuture<Void> work) {
    boolean succeeded() {
      return work.isDone() && !work.isCompletedExceptionally();
    }
  }

  private final Consumer<String, String> consumer;
  private final Courier courier;
  private final Executor pool;
  private final Map<TopicPartition, Deque<Job>> jobsByPartition = new HashMap<>();
  private final Map<String, CompletableFuture<Void>> lastByKey = new HashMap<>();

  /** How far the work has got, for each partition where that is not committed yet. */
  private final Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();

  Backlog(Consumer<String, String> consumer, Courier courier, Executor pool) {
    this.consumer = consumer;
    this.courier = courier;
    this.pool = pool;
  }

  void dispatch(ConsumerRecords<String, String> records) {
    // Step 1: Hand each record to the pool
    for (ConsumerRecord<String, String> record : records) {
      CompletableFuture<Void> previous = lastByKey.getOrDefault(record.key(), NOTHING);
      // It takes no thread until the key's previous job succeeds, and never runs if that fails.
      CompletableFuture<Void> work = previous.thenRunAsync(() -> courier.send(record), pool);
      lastByKey.put(record.key(), work);
      jobsOf(record).add(new Job(record.key(), record.offset(), work));
    }
    // End of step 1
  }

  void commitFinished() {
    try {
      commitUpToFirstGap();
    } catch (CommitFailedException | RebalanceInProgressException refused) {
      // Normal during a rebalance. The next commit covers it, or the next owner repeats the work.
      System.err.println("Not committed: " + refused.getMessage());
    }
  }

  private void commitUpToFirstGap() {
    // Step 2: Commit only what is finished
    jobsByPartition.forEach((partition, jobs) -> {
      // A commit covers every earlier offset, so it must stop at the first gap.
      while (!jobs.isEmpty() && jobs.getFirst().succeeded()) {
        Job job = jobs.removeFirst();
        lastByKey.remove(job.key(), job.work());
        offsets.put(partition, new OffsetAndMetadata(job.offset() + 1));
      }
    });
    if (!offsets.isEmpty()) {
      consumer.commitSync(offsets);
      offsets.clear();
    }
    // End of step 2
  }

  void pauseWhereFull() {
    // Step 3: Pause a partition that is full
    jobsByPartition.forEach((partition, jobs) -> {
      if (jobs.size() >= MAX_JOBS) {
        // Backpressure. Polling continues, so the member stays in its group.
        consumer.pause(Set.of(partition));
      } else {
        consumer.resume(Set.of(partition));
      }
    });
    // End of step 3
  }

  /** A failure ends the program. Its record is not committed, so a restart tries it again. */
  void throwIfFailed() {
    jobsIn(jobsByPartition.keySet())
        .map(Job::work)
        .filter(CompletableFuture::isCompletedExceptionally)
        .forEach(CompletableFuture::join);
  }

  @Override
  public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
    // A partition gets its queue with its first record.
  }

  /** Waits, or the next owner would work on a key while this member still does. */
  @Override
  public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
    jobsIn(partitions).forEach(Backlog::awaitEnd);
    commitFinished();
    forget(partitions);
  }

  private static void awaitEnd(Job job) {
    try {
      job.work().join();
    } catch (CompletionException e) {
      System.err.println("Offset " + job.offset() + " is left to the next owner: " + e.getCause());
    }
  }

  /** Another member may be doing this work already, so start no more of it. */
  @Override
  public void onPartitionsLost(Collection<TopicPartition> partitions) {
    jobsIn(partitions).forEach(job -> job.work().cancel(false));
    forget(partitions);
  }

  private void forget(Collection<TopicPartition> partitions) {
    jobsIn(partitions).forEach(job -> lastByKey.remove(job.key(), job.work()));
    partitions.forEach(jobsByPartition::remove);
    partitions.forEach(offsets::remove);
  }

  /** The jobs of this record's partition, oldest first. */
  private Deque<Job> jobsOf(ConsumerRecord<String, String> record) {
    var partition = new TopicPartition(record.topic(), record.partition());
    return jobsByPartition.computeIfAbsent(partition, first -> new ArrayDeque<>());
  }

  private Stream<Job> jobsIn(Collection<TopicPartition> partitions) {
    return partitions.stream()
        .filter(jobsByPartition::containsKey)
        .map(jobsByPartition::get)
        .flatMap(Deque::stream);
  }
}
