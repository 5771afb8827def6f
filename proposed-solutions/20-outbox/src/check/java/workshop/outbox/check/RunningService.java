package workshop.outbox.check;

import static java.util.stream.Collectors.joining;
import static org.apache.kafka.common.protocol.ApiKeys.PRODUCE;
import static workshop.checks.harness.Failure.seen;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import workshop.checks.fixtures.Bytes;
import workshop.checks.fixtures.Producing;
import workshop.checks.harness.BrokerProxy;
import workshop.checks.harness.Failure;
import workshop.checks.harness.Program;
import workshop.checks.harness.Run;
import workshop.checks.harness.ScratchTopic;
import workshop.outbox.given.Order;

/** One run of the program, beside which the check acts as another user of its database. */
final class RunningService {
  private static final Duration TO_POLL = Duration.ofSeconds(3);

  /** More than the 100 rows that the README has the program read at a time. */
  private static final int BACKLOG = 120;

  private final Run run;
  private final ScratchTopic topic;
  private final ShopDatabase database = new ShopDatabase();
  private final BrokerProxy proxy;
  private final Program program;
  private final AtomicInteger requestsForOrders = new AtomicInteger();
  private final List<Order> orders = new ArrayList<>();

  RunningService(Run run, ScratchTopic topic) {
    this.run = run;
    this.topic = topic;
    run.afterwards(database::close);
    proxy = run.proxy();
    String lines = newOrders(4, 2).stream().map(OutboxCheck::lineOf).collect(joining("\n"));
    program =
        run.program()
            .through(proxy)
            .config("linger.ms", 0)
            .set("WORKSHOP_JDBC_URL", database.url())
            .calling(
                run.collaborator(call -> {
                  boolean asks = call.request().equals(List.of("orders"));
                  call.answer(asks && requestsForOrders.incrementAndGet() == 1 ? lines : "");
                }))
            .explain(
                "JdbcSQL",
                "The database refused a statement.",
                "The message, and the tables in the README.");
  }

  void savesOrders() {
    program.start();
    program.await("take its orders", () -> requestsForOrders.get() > 1);
    List<String> saved = database.rows();
    long missing = orders.stream().filter(order -> !saved.contains(order.id())).count();
    if (missing > 0) {
      throw seen("Of %d orders, %d are not in the table.", orders.size(), missing)
          .expected("Each order is committed when save returns.")
          .why("What is not committed is invisible to others, and gone when the program ends.")
          .lookAt("Step 1: the commit, and any line that starts with \"not saved\".");
    }
  }

  void publishesThem() {
    requirePublished(
        "Step 1: the row in the outbox. Step 3: the send, and where it is waited for.");
    Producing.requireAcknowledgements(program, "");
    Producing.requireOneProducer(program);
  }

  void publishesABacklog() {
    database.newClient().saveOutOfPlace(newOrders(BACKLOG, 30)).commit();
    requirePublished("Step 3: delete only the rows that you have sent.");
    requireOrder(
        "Without ORDER BY, a database returns rows in any order. Threads also change it.",
        "Step 2: the order of the rows. Step 3: the order of your calls to send().");
  }

  void publishesALateCommit() {
    // Its id lies between two that the program reads together.
    ShopDatabase.Client quick = database.newClient().save(newOrders(1, 1));
    ShopDatabase.Client slow = database.newClient().save(newOrders(1, 1));
    whileItIsSending(quick, slow::commit);
    if (!publishesAll() && program.clients().sent() < orders.size()) {
      Failure.Expected found =
          seen("A transaction committed after one with a higher id, and its event was not published.")
              .expected("Every committed row is published, whatever its id.");
      String why = "A row gets its id at the insert, and is visible only after the commit. ";
      throw database.hasWorkLeft()
          ? found
              .why(why + "So a relay that remembers the last id skips it.")
              .lookAt("Step 2: read whatever is in the outbox.")
          : found
              .why(why + "So a DELETE of a range also deletes rows that were never read.")
              .lookAt("Step 3: delete each row by its own id.");
    }
  }

  void waitsForALockedRow() {
    ShopDatabase.Client other = database.newClient();
    whileItIsSending(
        database.newClient(),
        () -> {
          List<Order> two = newOrders(2, 1);
          other.save(two).commit();
          other.lockEventOf(two.getFirst());
        });
    run.eventually(
        () -> program.clients().sent() >= orders.size() - 1 || database.someoneWaitsForALock(),
        TO_POLL);
    other.commit();
    requirePublished("Step 3: what happens when a row is locked.");
    requireOrder(
        "Another copy of the program had locked the first row, and SKIP LOCKED passed over it.",
        "Step 2: the query must not skip a row.");
  }

  /** Saves an order, and does this while the broker's acknowledgement of its event is due. */
  private void whileItIsSending(ShopDatabase.Client client, Runnable action) {
    proxy.hold(PRODUCE);
    client.save(newOrders(1, 1)).commit();
    program.await("send an event that is in the outbox", () -> proxy.isHolding(PRODUCE));
    action.run();
    proxy.release(PRODUCE);
  }

  /** They go to that many new customers in turn. */
  private List<Order> newOrders(int count, int customers) {
    String name = run.word();
    List<Order> added =
        IntStream.range(0, count)
            .mapToObj(i -> new Order(run.word(), name + i % customers, 100 + i))
            .toList();
    orders.addAll(added);
    return added;
  }

  /** False if it first repeats a send, or sends nothing for some time. */
  private boolean publishesAll() {
    while (!isDone()) {
      long sent = program.clients().sent();
      if (sent > orders.size()
          || !run.eventually(() -> isDone() || program.clients().sent() > sent, TO_POLL)) {
        return false;
      }
    }
    return true;
  }

  private boolean isDone() {
    return !database.hasWorkLeft() && program.clients().answered() >= orders.size();
  }

  private void requirePublished(String whereItIsLost) {
    if (!publishesAll() && database.hasWorkLeft()) {
      throw program.clients().sent() >= orders.size()
          ? seen("Events were sent, and their rows are still in the outbox.")
              .expected("A row is deleted once its event is acknowledged.")
              .why(
                  "A row that stays is published again. To remember the last id instead would skip a row that is committed late.")
              .lookAt("Step 3: the DELETE, and its commit if auto-commit is off.")
          : seen("%d rows stay in the outbox, and are not sent.", database.outbox().size())
              .expected("Each row is published.")
              .why("Other services never learn of these orders.")
              .lookAt("Step 2: the query, and the list that you return. " + program.whereItIs());
    }
    // If it uses Kafka's transactions, its records become visible a moment later.
    run.eventually(() -> !isDone() || topic.committedRecords().size() >= orders.size(), TO_POLL);
    var records = topic.committedRecords();
    for (Order order : orders) {
      var found = recordsOf(order, records);
      if (found.size() != 1) {
        throw seen("The event of the order %s is in the topic %d times.", order.id(), found.size())
            .expected("Once, as nothing has failed. Its value is order.json().")
            .why("Other services know of an order only through its event.")
            .lookAt(whereItIsLost);
      }
      requireKey(order, found.getFirst());
    }
  }

  private static void requireKey(Order order, ConsumerRecord<byte[], byte[]> record) {
    if (record.key() == null || !Bytes.text(record.key()).equals(order.customer())) {
      throw seen(
              "An event of the customer %s has %s.",
              order.customer(),
              record.key() == null ? "no key" : "the key " + Bytes.describe(record.key()))
          .expected("The customer as key.")
          .why("Kafka keeps order only within a partition, and the key chooses the partition.")
          .lookAt("Step 1: event_key. Step 3: the record that you send.");
    }
  }

  private void requireOrder(String why, String look) {
    var records = topic.committedRecords();
    Map<String, ConsumerRecord<byte[], byte[]>> latest = new HashMap<>();
    for (Order order : orders) {
      var record = recordsOf(order, records).getFirst();
      var previous = latest.put(order.customer(), record);
      if (previous != null
          && (previous.partition() != record.partition() || previous.offset() > record.offset())) {
        throw seen("Two events of the customer %s are not in order.", order.customer())
            .expected("Each customer's events in one partition, in the order of their rows' ids.")
            .why(why)
            .lookAt(look);
      }
    }
  }

  private static List<ConsumerRecord<byte[], byte[]>> recordsOf(
      Order order, List<ConsumerRecord<byte[], byte[]>> records) {
    return records.stream()
        .filter(record -> order.json().equals(Bytes.text(record.value())))
        .toList();
  }
}
