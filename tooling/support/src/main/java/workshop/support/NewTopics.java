package workshop.support;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.stream.Collectors.toMap;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/**
 * Waits for a new topic. The controller confirms it before the brokers know of it, and they know of
 * it before they lead its partitions.
 *
 * <p>A producer that starts in between can lose records: the leader refuses its first batch, takes
 * the second, and then refuses each retry of the first as out of order (KAFKA-15591).
 */
public final class NewTopics {
  private static final int MAX_RETRIES = 250;
  private static final Executor SOON =
      CompletableFuture.delayedExecutor(20, MILLISECONDS, Runnable::run);

  private NewTopics() {}

  /** Completes when every partition takes records. The topic must state its partitions. */
  public static CompletableFuture<?> create(Admin admin, NewTopic topic) {
    return future(admin.createTopics(List.of(topic)).all())
        .thenCompose(created -> led(admin, topic.name(), topic.numPartitions()));
  }

  /** Only a leader that has opened its log can say where the log ends. */
  public static CompletableFuture<?> led(Admin admin, String topic, int partitions) {
    Map<TopicPartition, OffsetSpec> ends =
        IntStream.range(0, partitions)
            .mapToObj(partition -> new TopicPartition(topic, partition))
            .collect(toMap(partition -> partition, partition -> OffsetSpec.latest()));
    return onceKnown(() -> admin.listOffsets(ends).all());
  }

  /** Repeats the request, for up to five seconds, while the broker does not know the topic. */
  public static <T> CompletableFuture<T> onceKnown(Supplier<KafkaFuture<T>> request) {
    return onceKnown(request, MAX_RETRIES);
  }

  private static <T> CompletableFuture<T> onceKnown(Supplier<KafkaFuture<T>> request, int retries) {
    return future(request.get())
        .exceptionallyCompose(failure ->
            retries > 0 && isUnknown(failure)
                ? CompletableFuture.supplyAsync(() -> onceKnown(request, retries - 1), SOON)
                    .thenCompose(again -> again)
                : CompletableFuture.failedFuture(failure));
  }

  public static boolean isUnknown(Throwable failure) {
    return Troubleshooter.isCausedBy(failure, UnknownTopicOrPartitionException.class);
  }

  private static <T> CompletableFuture<T> future(KafkaFuture<T> result) {
    return result.toCompletionStage().toCompletableFuture();
  }
}
