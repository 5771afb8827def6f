package workshop.dashboard;

import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import workshop.support.ClusterConnection;
import workshop.support.Settings;

/**
 * The clients for one period in which the cluster is reachable. After an outage there are new ones.
 */
final class Link implements AutoCloseable {
  private final ClusterConnection connection;
  private final RecordReader reader;
  private final Duration timeLimit;

  Link(Settings settings) {
    // On this machine, silence for over a second means that the broker is gone.
    timeLimit = Duration.ofMillis(settings.chosenServers().isEmpty() ? 1500 : 7000);
    connection = ClusterConnection.open(settings);
    try {
      reader = new RecordReader(settings.clientProperties(), timeLimit);
    } catch (KafkaException e) {
      connection.close();
      throw e;
    }
  }

  Admin admin() {
    return connection.admin();
  }

  RecordReader reader() {
    return reader;
  }

  int timeLimitMillis() {
    return (int) timeLimit.toMillis();
  }

  /** Throws a SetupException that says why not, in words that hold no secret. */
  <T> T require(Future<T> answer) {
    return connection.await(answer);
  }

  /** Empty for what has just been deleted, is not ours to see, or has no leader now. */
  <T> Optional<T> ifAnswered(Future<T> answer) {
    try {
      return Optional.ofNullable(answer.get());
    } catch (ExecutionException e) {
      return Optional.empty();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return Optional.empty();
    }
  }

  static boolean failedWith(KafkaFuture<?> answer, Class<? extends KafkaException> kind) {
    var result = answer.toCompletionStage().toCompletableFuture();
    return result.isCompletedExceptionally() && kind.isInstance(result.exceptionNow());
  }

  <K, V> Map<K, V> answered(Map<K, ? extends Future<V>> answers) {
    Map<K, V> found = new HashMap<>();
    answers.forEach((key, answer) -> ifAnswered(answer).ifPresent(value -> found.put(key, value)));
    return found;
  }

  /** Partitions that do not answer in time are left out. */
  Map<TopicPartition, Long> offsets(Collection<TopicPartition> partitions, OffsetSpec which) {
    return offsets(partitions, which, IsolationLevel.READ_UNCOMMITTED);
  }

  Map<TopicPartition, Long> offsets(
      Collection<TopicPartition> partitions, OffsetSpec which, IsolationLevel level) {
    Map<TopicPartition, OffsetSpec> request = new HashMap<>();
    partitions.forEach(partition -> request.put(partition, which));
    var result =
        admin().listOffsets(request, new ListOffsetsOptions(level).timeoutMs(timeLimitMillis()));
    Map<TopicPartition, Long> offsets = new HashMap<>();
    for (TopicPartition partition : request.keySet()) {
      ifAnswered(result.partitionResult(partition))
          .ifPresent(found -> offsets.put(partition, found.offset()));
    }
    return offsets;
  }

  @Override
  public void close() {
    connection.close();
    reader.close();
  }
}
