package workshop.dashboard;

import java.io.IOException;
import java.time.Duration;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Properties;
import java.util.Queue;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.kafka.clients.ApiVersions;
import org.apache.kafka.clients.ClientUtils;
import org.apache.kafka.clients.DefaultHostResolver;
import org.apache.kafka.clients.ManualMetadataUpdater;
import org.apache.kafka.clients.NetworkClient;
import org.apache.kafka.clients.NetworkClientUtils;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.message.FetchResponseData.AbortedTransaction;
import org.apache.kafka.common.message.FetchResponseData.PartitionData;
import org.apache.kafka.common.metrics.Metrics;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.ControlRecordType;
import org.apache.kafka.common.record.internal.Record;
import org.apache.kafka.common.record.internal.RecordBatch;
import org.apache.kafka.common.requests.FetchRequest;
import org.apache.kafka.common.requests.FetchResponse;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.common.utils.internals.BufferSupplier;
import org.apache.kafka.common.utils.internals.LogContext;

/**
 * Reads a range of offsets with fetch requests of its own. A KafkaConsumer would hide transaction
 * markers, and never say which records were aborted.
 */
final class RecordReader implements AutoCloseable {
  private static final String CLIENT_ID = "workshop-dashboard";
  private static final int BYTES_PER_FETCH = 32 * 1024;

  /** The last that names a topic, and not its id. */
  private static final short FETCH_VERSION = 12;

  /** Large records arrive over several looks, so that other strips keep moving meanwhile. */
  private static final long BYTES_AT_A_TIME = 4 << 20;

  record Entry(Record record, Role role, long producer) {}

  private final Metrics metrics = new Metrics();
  private final NetworkClient client;
  private final Duration timeLimit;
  private volatile List<Node> brokers = List.of();

  RecordReader(Properties properties, Duration timeLimit) {
    this.timeLimit = timeLimit;
    var config = new AdminClientConfig(properties);
    client =
        ClientUtils.createNetworkClient(
            config,
            config.getList(AdminClientConfig.BOOTSTRAP_SERVERS_CONFIG),
            CLIENT_ID,
            metrics,
            CLIENT_ID,
            new LogContext(),
            new ApiVersions(),
            Time.SYSTEM,
            /* maxInFlightRequestsPerConnection= */ 1,
            (int) timeLimit.toMillis(),
            /* metadata= */ null,
            new ManualMetadataUpdater(),
            new DefaultHostResolver(),
            /* throttleTimeSensor= */ null,
            /* clientTelemetrySender= */ null);
  }

  void setBrokers(Collection<Node> live) {
    brokers = List.copyOf(live);
  }

  /** Hands over the entries from one offset up to another, and returns how far it came. */
  synchronized long read(
      TopicPartition partition, int leader, long from, long to, Consumer<Entry> each) {
    long deadline = System.nanoTime() + timeLimit.toNanos();
    long bytes = 0;
    long position = from;
    // Only this level says what was aborted, and it stops at the last stable offset.
    IsolationLevel level = IsolationLevel.READ_COMMITTED;
    while (position < to && bytes < BYTES_AT_A_TIME && System.nanoTime() - deadline < 0) {
      Optional<PartitionData> answer = fetch(partition, leader, position, level);
      if (answer.isEmpty()) {
        break;
      }
      long reached = handOver(answer.get(), level, position, to, each);
      if (reached == position) {
        if (level == IsolationLevel.READ_UNCOMMITTED) {
          break;
        }
        level = IsolationLevel.READ_UNCOMMITTED;
      }
      position = reached;
      bytes += FetchResponse.recordsSize(answer.get());
    }
    return position;
  }

  private static long handOver(
      PartitionData data, IsolationLevel level, long from, long to, Consumer<Entry> each) {
    Queue<AbortedTransaction> ahead =
        new PriorityQueue<>(Comparator.comparingLong(AbortedTransaction::firstOffset));
    ahead.addAll(Objects.requireNonNullElse(data.abortedTransactions(), List.of()));
    Set<Long> aborting = new HashSet<>();
    long position = from;
    for (RecordBatch batch : FetchResponse.recordsOrFail(data).batches()) {
      while (!ahead.isEmpty() && ahead.element().firstOffset() <= batch.lastOffset()) {
        aborting.add(ahead.remove().producerId());
      }
      try (var records = batch.streamingIterator(BufferSupplier.NO_CACHING)) {
        while (records.hasNext()) {
          Record record = records.next();
          if (record.offset() >= to) {
            return to;
          }
          Role role = roleOf(batch, record, level, aborting);
          if (role == Role.ABORT_MARKER) {
            aborting.remove(batch.producerId());
          }
          if (record.offset() >= from) {
            each.accept(new Entry(record, role, batch.producerId()));
          }
        }
      }
      position = Math.clamp(batch.nextOffset(), position, to);
    }
    return position;
  }

  private static Role roleOf(
      RecordBatch batch, Record record, IsolationLevel level, Set<Long> aborting) {
    if (batch.isControlBatch()) {
      return ControlRecordType.parse(record.key()) == ControlRecordType.ABORT
          ? Role.ABORT_MARKER
          : Role.COMMIT_MARKER;
    }
    if (!batch.isTransactional()) {
      return Role.PLAIN;
    }
    if (level == IsolationLevel.READ_UNCOMMITTED) {
      return Role.UNDECIDED;
    }
    return aborting.contains(batch.producerId()) ? Role.ABORTED : Role.COMMITTED;
  }

  /** Empty if the leader has gone or moved, or retention has just deleted that offset. */
  private Optional<PartitionData> fetch(
      TopicPartition partition, int leader, long offset, IsolationLevel level) {
    Node node = brokers.stream().filter(it -> it.id() == leader).findFirst().orElse(null);
    var wanted =
        new FetchRequest.PartitionData(
            Uuid.ZERO_UUID,
            offset,
            FetchRequest.INVALID_LOG_START_OFFSET,
            BYTES_PER_FETCH,
            Optional.empty());
    var request =
        FetchRequest.Builder.forConsumer(FETCH_VERSION, 0, 0, Map.of(partition, wanted))
            .isolationLevel(level);
    try {
      if (node == null
          || !NetworkClientUtils.awaitReady(client, node, Time.SYSTEM, timeLimit.toMillis())) {
        return Optional.empty();
      }
      var sent =
          client.newClientRequest(node.idString(), request, Time.SYSTEM.milliseconds(), true);
      var answer = NetworkClientUtils.sendAndReceive(client, sent, Time.SYSTEM).responseBody();
      return ((FetchResponse) answer)
          .data().responses().stream()
              .flatMap(topic -> topic.partitions().stream())
              .filter(RecordReader::succeeded)
              .findFirst();
    } catch (IOException disconnected) {
      return Optional.empty();
    }
  }

  /** Throws if another attempt would not help, as when this login may not read the topic. */
  private static boolean succeeded(PartitionData data) {
    Errors error = Errors.forCode(data.errorCode());
    if (error != Errors.OFFSET_OUT_OF_RANGE && !(error.exception() instanceof RetriableException)) {
      error.maybeThrow();
    }
    return error == Errors.NONE;
  }

  @Override
  public synchronized void close() {
    client.close();
    metrics.close();
  }
}
