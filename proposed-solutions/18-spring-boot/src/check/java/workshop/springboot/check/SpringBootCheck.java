package workshop.springboot.check;

import static workshop.checks.drills.Drills.drills;
import static workshop.checks.drills.Event.HANG;
import static workshop.checks.drills.Event.KILL;
import static workshop.checks.drills.Event.OUTAGE;
import static workshop.checks.drills.Event.SERVICE_FAILS_AFTER_EFFECT;
import static workshop.checks.drills.Event.STOP;
import static workshop.checks.drills.Invariants.inOrderForEachKey;
import static workshop.checks.drills.Invariants.noneLost;
import static workshop.checks.drills.Invariants.violation;
import static workshop.checks.harness.Failure.seen;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import workshop.checks.drills.Cause;
import workshop.checks.drills.History.Kind;
import workshop.checks.drills.Invariant.Violation;
import workshop.checks.drills.Item;
import workshop.checks.drills.Outcome;
import workshop.checks.drills.Workload;
import workshop.checks.fixtures.FakeLedger;
import workshop.checks.harness.Check;
import workshop.checks.harness.Demo;
import workshop.checks.harness.Run;
import workshop.support.TopicSpec;

public final class SpringBootCheck implements Check {
  static final TopicSpec PAYMENTS = Check.topic("incoming-payments");
  static final TopicSpec RECEIPTS = Check.topic("payment-receipts");
  static final TopicSpec DEAD = Check.topic("payments-dlt");

  @Override
  public void demonstrate(Demo demo) {
    demo.generate("damaged-payments", 8);
    demo.showLines(8);
  }

  @Override
  public void judge(Run run) {
    PaymentsService service = new PaymentsService(run);
    run.behaviour("books a payment, and sends its receipt", service::books);
    run.behaviour("reads a payment from another Spring application", service::ignoresTypeHeader);
    run.behaviour("sends bad records to the dead-letter topic", service::sendsDeadLetters);
    run.behaviour("retries a transient failure, with backoff", service::retries);
    run.behaviour("does not lose a receipt that the broker rejects", service::keepsReceipt);
    run.behaviour("does not lose a dead letter that the broker rejects", service::keepsDeadLetter);

    drills(run, payments().storingIn(RECEIPTS).with(DEAD, (_, _) -> {}))
        .under(STOP, KILL, SERVICE_FAILS_AFTER_EFFECT, OUTAGE, HANG)
        .require(
            "every payment is booked once, and gets a receipt",
            noneLost(
                1,
                Map.of(
                    Cause.FAILURE_HIDDEN,
                    "Step 3: a limit on the attempts. A good payment must wait in its topic, and"
                        + " not become a dead letter.")),
            SpringBootCheck::bookedOnce,
            inOrderForEachKey("Step 1: finish each payment before the listener returns."));
    drills(run, payments().withDeadLettersIn(DEAD).with(RECEIPTS, (_, _) -> {}))
        .under(HANG)
        .require("every bad record becomes a dead letter", noneLost(3));
  }

  private static Workload payments() {
    return FakeLedger.workload(PAYMENTS)
        .waitingIn("org.springframework.kafka.listener.ListenerUtils")
        .slowToStart();
  }

  /** The workload's effect is the receipt, which may repeat. This is about the ledger. */
  private static Optional<Violation> bookedOnce(Outcome outcome) {
    List<Item> wrong =
        outcome.items(item ->
            count(outcome, Kind.WORKED, item) > 1
                || (count(outcome, Kind.COMMITTED, item) > 0
                    && count(outcome, Kind.WORKED, item) == 0));
    return violation(
        seen("%s, the ledger has a payment twice, or not at all.", outcome.situation())
            .expected("Each payment is booked once.")
            .why("Spring calls the listener again if it throws, and never again once it returns.")
            .lookAt(
                "Step 1: call ledger.credit in the listener, with the payment's id as the key."),
        "WRONG",
        wrong);
  }

  private static long count(Outcome outcome, Kind kind, Item item) {
    return outcome.history().stream().filter(entry -> entry.is(kind, item)).count();
  }
}
