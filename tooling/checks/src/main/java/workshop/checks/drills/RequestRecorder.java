package workshop.checks.drills;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.AcknowledgeType;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.requests.AbstractRequest;
import org.apache.kafka.common.requests.EndTxnRequest;
import org.apache.kafka.common.requests.InitProducerIdRequest;
import org.apache.kafka.common.requests.OffsetCommitRequest;
import org.apache.kafka.common.requests.OffsetFetchRequest;
import org.apache.kafka.common.requests.ProduceRequest;
import org.apache.kafka.common.requests.ShareAcknowledgeRequest;
import org.apache.kafka.common.requests.ShareFetchRequest;
import org.apache.kafka.common.requests.TxnOffsetCommitRequest;
import org.jspecify.annotations.Nullable;
import workshop.checks.drills.History.Entry;
import workshop.checks.drills.History.Kind;
import workshop.checks.drills.Step.Decision;
import workshop.checks.harness.Relay;
import workshop.checks.harness.Request;

/**
 * An instance's way to the broker. It finds the steps among the requests, and notes each result.
 */
final class RequestRecorder implements AutoCloseable {
  /** No retry can fix it. */
  static final Errors REFUSAL_OF_A_SEND = Errors.INVALID_RECORD;

  private static final short ALL_REPLICAS = -1;

  private static final Map<Byte, Kind> ACKNOWLEDGEMENTS =
      Map.of(
          AcknowledgeType.ACCEPT.id, Kind.ACCEPTED,
          AcknowledgeType.RELEASE.id, Kind.RELEASED,
          AcknowledgeType.REJECT.id, Kind.REJECTED);

  final Set<String> transactionalIds = ConcurrentHashMap.newKeySet();
  final AtomicInteger heartbeats = new AtomicInteger();
  volatile boolean hasAskedToJoin;
  volatile boolean isClassic;
  volatile boolean askedForFewerAcks;

  private final DrillContext context;
  private final Instance instance;
  private final Relay relay;

  /** Closing waits for the steps that the broker is working on, so that none completes later. */
  private final ReadWriteLock closing = new ReentrantReadWriteLock();

  private volatile List<Item> inTheTransaction = List.of();

  RequestRecorder(DrillContext context, Instance instance) {
    this.context = context;
    this.instance = instance;
    this.relay = new Relay(context.broker.advertisedAddress(), this::handle);
  }

  String address() {
    return relay.address();
  }

  private byte[] handle(Request request, Relay.Broker broker) throws IOException {
    instance.awaitWaking();
    return switch (request.kind()) {
      case PRODUCE -> {
        var send = (ProduceRequest) request.body();
        if (send.acks() != ALL_REPLICAS) {
          askedForFewerAcks = true;
        }
        List<Item> retried = sentIn(send, context.topics.retries());
        boolean isRetry = !retried.isEmpty();
        List<Item> items = isRetry ? retried : sentIn(send, context.topics.output());
        Kind sent = isRetry ? Kind.SENT_TO_RETRY : Kind.SENT;
        byte[] answer =
            step(
                request,
                broker,
                new Step(isRetry ? Step.Kind.SEND_TO_RETRY : Step.Kind.SEND, items),
                REFUSAL_OF_A_SEND,
                granted -> note(granted ? sent : Kind.SEND_REFUSED, items));
        if (context.databaseWork.isPresent()) {
          instance.reach(new Step(Step.Kind.ACKNOWLEDGEMENT, items)).join();
        }
        yield answer;
      }
      case OFFSET_COMMIT -> {
        Errors refusal = isClassic ? Errors.REBALANCE_IN_PROGRESS : Errors.UNKNOWN_MEMBER_ID;
        yield commit(request, broker, refusal, items -> note(Kind.COMMITTED, items));
      }
      case TXN_OFFSET_COMMIT ->
          commit(request, broker, Errors.ILLEGAL_GENERATION, items -> inTheTransaction = items);
      case END_TXN -> endTransaction(request, broker);
      case OFFSET_FETCH -> {
        List<Item> items = askedAboutIn((OffsetFetchRequest) request.body());
        yield step(
            request,
            broker,
            new Step(Step.Kind.READ_COMMITS, items),
            Errors.COORDINATOR_LOAD_IN_PROGRESS,
            granted -> note(Kind.TOOK_OVER, granted ? items : List.of()));
      }
      default -> {
        observe(request);
        yield broker.ask(request);
      }
    };
  }

  private byte[] commit(
      Request request, Relay.Broker broker, Errors refusal, Consumer<List<Item>> accepted)
      throws IOException {
    List<Item> items = coveredBy(request.body());
    return step(
        request,
        broker,
        new Step(Step.Kind.COMMIT, items),
        refusal,
        granted -> {
          if (granted) {
            accepted.accept(items);
          } else {
            note(Kind.COMMIT_REFUSED, items);
          }
        });
  }

  private byte[] endTransaction(Request request, Relay.Broker broker) throws IOException {
    List<Item> items = inTheTransaction;
    if (!((EndTxnRequest) request.body()).data().committed()) {
      inTheTransaction = List.of();
      context.history.add(new Entry(Kind.ABORTED, instance.number, List.of(), ""));
      instance.handled.clear();
      return broker.ask(request);
    }
    return step(
        request,
        broker,
        new Step(Step.Kind.END_TRANSACTION, items),
        Errors.COORDINATOR_LOAD_IN_PROGRESS,
        granted -> {
          if (granted) {
            inTheTransaction = List.of();
            note(Kind.COMMITTED, items);
          }
        });
  }

  private byte[] step(
      Request request, Relay.Broker broker, Step step, Errors refusal, Consumer<Boolean> granted)
      throws IOException {
    Decision decision = instance.reach(step).join();
    closing.readLock().lock();
    try {
      if (!instance.isRunning()) {
        throw new IOException("The program has ended");
      }
      byte[] response = decision == Decision.FAIL ? request.refusal(refusal) : broker.ask(request);
      boolean isGranted = decision != Decision.FAIL && request.isGrantedBy(response);
      // What the broker itself refuses, the client tries again. A commit is the exception.
      if (isGranted || decision == Decision.FAIL || step.kind() == Step.Kind.COMMIT) {
        granted.accept(isGranted);
      }
      if (decision == Decision.LOSE_ANSWER) {
        throw new IOException("The drill loses this answer");
      }
      return response;
    } finally {
      closing.readLock().unlock();
    }
  }

  private void observe(Request request) {
    switch (request.kind()) {
      case JOIN_GROUP -> {
        isClassic = true;
        hasAskedToJoin = true;
      }
      case HEARTBEAT, CONSUMER_GROUP_HEARTBEAT, SHARE_GROUP_HEARTBEAT -> {
        hasAskedToJoin = true;
        heartbeats.incrementAndGet();
      }
      case INIT_PRODUCER_ID -> {
        String id = ((InitProducerIdRequest) request.body()).data().transactionalId();
        if (id != null) {
          transactionalIds.add(id);
        }
      }
      case SHARE_ACKNOWLEDGE ->
          ((ShareAcknowledgeRequest) request.body())
              .data().topics().stream()
                  .flatMap(topic -> topic.partitions().stream())
                  .flatMap(partition -> partition.acknowledgementBatches().stream())
                  .forEach(jobs -> acknowledged(jobs.firstOffset(), jobs.acknowledgeTypes()));
      case SHARE_FETCH ->
          ((ShareFetchRequest) request.body())
              .data().topics().stream()
                  .flatMap(topic -> topic.partitions().stream())
                  .flatMap(partition -> partition.acknowledgementBatches().stream())
                  .forEach(jobs -> acknowledged(jobs.firstOffset(), jobs.acknowledgeTypes()));
      default -> {}
    }
  }

  private void acknowledged(long job, List<Byte> types) {
    Kind kind = ACKNOWLEDGEMENTS.get(types.get(0));
    if (kind != null) {
      note(kind, context.items(0, offset -> offset == job));
    }
  }

  private List<Item> sentIn(ProduceRequest request, Topics.@Nullable Topic wanted) {
    List<Item> items = new ArrayList<>();
    for (var topic : request.data().topicData()) {
      if (wanted != null && wanted.isCalled(topic.name(), topic.topicId())) {
        for (var partition : topic.partitionData()) {
          for (var record : ((MemoryRecords) partition.records()).records()) {
            items.addAll(context.itemsIn(text(record.key()) + " " + text(record.value())));
          }
        }
      }
    }
    return items;
  }

  static String text(@Nullable ByteBuffer bytes) {
    return bytes == null ? "null" : UTF_8.decode(bytes).toString();
  }

  private List<Item> coveredBy(AbstractRequest commit) {
    Topics.Topic input = context.topics.input();
    List<Item> items = new ArrayList<>();
    if (commit instanceof OffsetCommitRequest plain) {
      plain.data().topics().stream()
          .filter(topic -> input.isCalled(topic.name(), topic.topicId()))
          .flatMap(topic -> topic.partitions().stream())
          .forEach(at -> items.addAll(before(at.partitionIndex(), at.committedOffset())));
    } else {
      ((TxnOffsetCommitRequest) commit)
          .data().topics().stream()
              .filter(topic -> input.isCalled(topic.name(), topic.topicId()))
              .flatMap(topic -> topic.partitions().stream())
              .forEach(at -> items.addAll(before(at.partitionIndex(), at.committedOffset())));
    }
    items.sort(Item.IN_ORDER);
    return items;
  }

  private List<Item> askedAboutIn(OffsetFetchRequest request) {
    return request.groups().stream()
        .filter(group -> group.topics() != null)
        .flatMap(group -> group.topics().stream())
        .filter(topic -> context.topics.input().isCalled(topic.name(), topic.topicId()))
        .flatMap(topic -> topic.partitionIndexes().stream())
        .flatMap(partition -> before(partition, Long.MAX_VALUE).stream())
        .toList();
  }

  private List<Item> before(int partition, long position) {
    return context.items(partition, offset -> offset < position);
  }

  /** Even if the program has ended meanwhile: the broker has done it. */
  private void note(Kind kind, List<Item> items) {
    if (!items.isEmpty()) {
      context.history.add(new Entry(kind, instance.number, items, ""));
    }
  }

  @Override
  public void close() {
    closing.writeLock().lock();
    try {
      relay.close();
    } finally {
      closing.writeLock().unlock();
    }
  }
}
