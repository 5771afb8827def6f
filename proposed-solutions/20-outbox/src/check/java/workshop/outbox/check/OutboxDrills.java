package workshop.outbox.check;

import static workshop.checks.drills.Drills.drills;
import static workshop.checks.drills.Event.HANG;
import static workshop.checks.drills.Event.KILL;
import static workshop.checks.drills.Event.SEND_REFUSED;
import static workshop.checks.drills.Event.SEND_THROWS;
import static workshop.checks.drills.Event.SQL_FAILS;
import static workshop.checks.drills.Invariants.inOrderForEachKey;
import static workshop.checks.drills.Invariants.violation;
import static workshop.checks.harness.Failure.seen;

import java.util.List;
import java.util.Optional;
import workshop.checks.drills.History.Kind;
import workshop.checks.drills.Invariant.Violation;
import workshop.checks.drills.Item;
import workshop.checks.drills.Outcome;
import workshop.checks.drills.Workload;
import workshop.checks.harness.Failure;
import workshop.checks.harness.Run;
import workshop.outbox.given.Order;
import workshop.support.TopicSpec;

/** Whatever happens at whichever step, the table and the topic end up with the same orders. */
final class OutboxDrills {
  private static final String ONE_TRANSACTION =
      "Step 1: both inserts belong in one transaction, with auto-commit off.";
  private static final String NO_SEND =
      "Step 1: save must not send. It writes the event to the outbox, in the order's transaction.";

  private OutboxDrills() {}

  static void judge(Run run, TopicSpec topic) {
    Workload workload =
        Workload.producing(topic, "order", 5)
            .savingIn(OutboxDrills::database, item -> OutboxCheck.lineOf(orderOf(item)));
    drills(run, workload)
        .under(KILL, SEND_REFUSED, SEND_THROWS, SQL_FAILS, HANG)
        .require(
            "each order has its event and each event its order, in order",
            OutboxDrills::eachEventHasItsOrder,
            OutboxDrills::eachOrderHasItsEvent,
            OutboxDrills::confirmedMeansSaved,
            inOrderForEachKey(
                "Step 3: send an event only when the one before it with its key is acknowledged."));
  }

  private static ShopDatabase database(List<Item> backlog) {
    var database = new ShopDatabase();
    database.newClient().save(backlog.stream().map(OutboxDrills::orderOf).toList()).commit();
    return database;
  }

  private static Order orderOf(Item item) {
    return new Order(item.token(), item.key(), 100);
  }

  private static Optional<Violation> eachEventHasItsOrder(Outcome outcome) {
    List<Item> wrong =
        outcome.items(item -> isIn(outcome.stored(), item) && !isSaved(outcome, item));
    Failure.Expected found =
        seen("%s, the topic has an event whose order is not in the database.", outcome.situation())
            .expected("An event only for an order that is committed.");
    return violation(
        wrong.stream().anyMatch(item -> ran(outcome, "INSERT outbox", item))
            ? found
                .why("The outbox row was committed without its order, and so was published.")
                .lookAt(whereToCommit(outcome))
            : found
                .why("This is a dual write. A rollback cannot take back a record that was sent.")
                .lookAt(NO_SEND),
        "NO ORDER",
        wrong);
  }

  private static Optional<Violation> eachOrderHasItsEvent(Outcome outcome) {
    List<Item> wrong =
        outcome.items(item -> isSaved(outcome, item) && !isIn(outcome.stored(), item));
    if (wrong.isEmpty()) {
      return Optional.empty();
    }
    Failure.Expected found =
        seen(
                "%s, an order is in the database, and its event is not in the topic.",
                outcome.situation())
            .expected(
                "Each order that is committed gets its event, at the latest after a restart.");
    return violation(whyNoEvent(found, outcome, wrong.getFirst()), "NO EVENT", wrong);
  }

  private static Failure whyNoEvent(Failure.Expected found, Outcome outcome, Item item) {
    boolean wasGivenToSend = has(outcome, Kind.GIVEN_TO_SEND, item);
    if (item.batch() > 0 && !ran(outcome, "INSERT outbox", item) && wasGivenToSend) {
      return found
          .why("This is a dual write. After the commit, only the program's memory had the event.")
          .lookAt(NO_SEND);
    } else if (item.batch() > 0 && !wasGivenToSend && !ran(outcome, "DELETE outbox", item)) {
      return found
          .why("The order was committed without its outbox row, so no restart can publish it.")
          .lookAt(whereToCommit(outcome));
    } else if (outcome.events().contains(HANG)) {
      return found
          .why("When a wait times out, the record is not stored. It may still fail.")
          .lookAt("Step 3: what follows a timeout of your own.");
    } else if (outcome.events().contains(SEND_REFUSED) || outcome.events().contains(SEND_THROWS)) {
      return found
          .why("The send failed, and the row was deleted all the same. flush() reports no failure.")
          .lookAt("Step 3: the result of each send, and any catch block that hides it.");
    }
    return found
        .why("The row was deleted before the broker had acknowledged it. send() only queues.")
        .lookAt("Step 3: delete a row only after its acknowledgement.");
  }

  private static Optional<Violation> confirmedMeansSaved(Outcome outcome) {
    return violation(
        seen("%s, the shop confirmed an order that is not in the database.", outcome.situation())
            .expected("save returns only when the order is committed, and throws otherwise.")
            .why("The customer is told that the order is placed, and nobody will deliver it.")
            .lookAt("Step 1: a catch block that hides the failure."),
        "LOST",
        outcome.items(item -> has(outcome, Kind.ACCEPTED, item) && !isSaved(outcome, item)));
  }

  /** A kill has shown already that the inserts share a transaction. */
  private static String whereToCommit(Outcome outcome) {
    return outcome.events().contains(SQL_FAILS)
        ? "Step 1: after a failure, roll back. Otherwise the next commit covers what was written."
        : ONE_TRANSACTION;
  }

  private static boolean isSaved(Outcome outcome, Item item) {
    return isIn(outcome.rows(), item);
  }

  private static boolean isIn(List<String> texts, Item item) {
    return texts.stream().anyMatch(item::isIn);
  }

  private static boolean has(Outcome outcome, Kind kind, Item item) {
    return outcome.history().stream().anyMatch(entry -> entry.is(kind, item));
  }

  private static boolean ran(Outcome outcome, String statement, Item item) {
    return outcome.history().stream()
        .anyMatch(entry -> entry.is(Kind.SQL, item) && entry.text().equalsIgnoreCase(statement));
  }
}
