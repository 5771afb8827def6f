package workshop.exactlyonce.check;

import static workshop.checks.drills.Drills.drills;
import static workshop.checks.drills.Event.ANSWER_LOST;
import static workshop.checks.drills.Event.COMMIT_REFUSED;
import static workshop.checks.drills.Event.KILL;
import static workshop.checks.drills.Event.MEMBER_JOINS;
import static workshop.checks.drills.Event.NULL_VALUE;
import static workshop.checks.drills.Event.OUTAGE;
import static workshop.checks.drills.Event.PAUSE;
import static workshop.checks.drills.Event.SEND_REFUSED;
import static workshop.checks.drills.Event.SERVICE_FAILS;
import static workshop.checks.drills.Event.STOP;
import static workshop.checks.drills.Event.UNREADABLE;
import static workshop.checks.drills.Invariants.keepsRunningAfter;
import static workshop.checks.drills.Invariants.noneDoubled;
import static workshop.checks.drills.Invariants.noneLost;
import static workshop.checks.harness.Failure.seen;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.apache.kafka.clients.admin.TransactionListing;
import org.apache.kafka.clients.admin.TransactionState;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.protocol.ApiKeys;
import workshop.checks.drills.Instance;
import workshop.checks.drills.Invariant.Violation;
import workshop.checks.drills.Outcome;
import workshop.checks.drills.Workload;
import workshop.checks.fixtures.Bytes;
import workshop.checks.fixtures.Consuming;
import workshop.checks.fixtures.Transfer;
import workshop.checks.harness.BrokerProxy;
import workshop.checks.harness.Check;
import workshop.checks.harness.Collaborator;
import workshop.checks.harness.Demo;
import workshop.checks.harness.Program;
import workshop.checks.harness.Run;
import workshop.checks.harness.ScratchGroup;
import workshop.checks.harness.ScratchTopic;
import workshop.support.TopicSpec;

public final class ExactlyOnceCheck implements Check {
  private static final TopicSpec PAYMENTS = Check.topic("payments");
  private static final TopicSpec FEES = Check.topic("fees");

  @Override
  public void demonstrate(Demo demo) {
    demo.generate("payments", 8);
    demo.showLines(2);
  }

  @Override
  public void judge(Run run) {
    new DrillRun(run).judge();
    Workload workload =
        Transfer.workload(PAYMENTS)
            .calling("priced", "25")
            .storingIn(FEES)
            .argumentsOfASecondMember("2");
    drills(run, workload)
        .under(
            STOP,
            KILL,
            SERVICE_FAILS,
            OUTAGE,
            SEND_REFUSED,
            COMMIT_REFUSED,
            ANSWER_LOST,
            NULL_VALUE,
            UNREADABLE,
            PAUSE,
            MEMBER_JOINS)
        .require(
            "every payment is charged exactly once",
            noneLost(2),
            noneDoubled(
                "A batch that is read again is charged again, unless its first fees were aborted.",
                "Step 3: all fees and offsets belong in one transaction, with the consumer's own groupMetadata()."),
            ExactlyOnceCheck::keepsItsTransactionalId,
            keepsRunningAfter(
                "Step 2: which exceptions lead to an abort and a new attempt.",
                SERVICE_FAILS,
                OUTAGE,
                COMMIT_REFUSED,
                PAUSE,
                MEMBER_JOINS),
            keepsRunningAfter("Step 3: the given line before it skips null values.", NULL_VALUE));
  }

  private static Optional<Violation> keepsItsTransactionalId(Outcome outcome) {
    List<Instance> starts = outcome.instances();
    if (!outcome.events().equals(List.of(KILL))
        || starts.get(0).transactionalIds().containsAll(starts.getLast().transactionalIds())) {
      return Optional.empty();
    }
    return Optional.of(
        new Violation(
            seen("After a kill and a restart, the program had a new transactional id.")
                .expected(
                    "The same id, so that initTransactions() aborts what the killed run left.")
                .why(
                    "Until that transaction times out, a minute by default, every read_committed reader waits behind it.")
                .lookAt("Step 1: the transactional id.")));
  }

  private static final class DrillRun {
    private final Run run;
    private final ScratchTopic topic;
    private final ScratchTopic fees;
    private final ScratchGroup group;
    private final BrokerProxy proxy;
    private final Collaborator tariff;
    private final Program program;

    DrillRun(Run run) {
      this.run = run;
      topic = run.topic(PAYMENTS);
      fees = run.topic(FEES);
      group = run.group("fee-chargers");
      proxy = run.proxy();
      tariff = run.collaborator(call -> call.answer("25"));
      program = run.program().through(proxy).calling(tariff).config("auto.commit.interval.ms", 10);
    }

    void judge() {
      run.behaviour(
          "writes a fee for each payment",
          () -> {
            program.start();
            chargesAnother(1);
          });
      run.behaviour("commits its offsets in the transaction", this::commitsInTheTransaction);
      run.behaviour("ignores a payment that its sender aborted", this::ignoresAborted);
    }

    private void commitsInTheTransaction() {
      proxy.hold(ApiKeys.OFFSET_COMMIT);
      RecordMetadata place = chargesAnother(2);
      if (!settles(() -> Consuming.isPast(group, topic, place))) {
        throw seen("A fee is committed, and the group's offset is not past its payment.")
            .expected("The transaction includes the next offset to read, for each partition.")
            .why("After a restart that payment is read again, and charged again.")
            .lookAt("Step 3: sendOffsetsToTransaction, and the offsets that you give it.");
      }
    }

    private void ignoresAborted() {
      Transfer aborted = Transfer.random(run);
      try (var sender = run.broker().newProducer(Map.of("transactional.id", run.name("sender")))) {
        sender.initTransactions();
        sender.beginTransaction();
        run.broker().await(sender.send(aborted.record(topic, 1)));
        sender.abortTransaction();
      }
      chargesAnother(1);
      if (feesFor(aborted) > 0) {
        throw seen("It charged a fee for a payment whose own transaction was aborted.")
            .expected("No fee: that payment never happened.")
            .why("Aborted records stay in the log, and by default a consumer is given them.")
            .lookAt("Step 1: the consumer's isolation level.");
      }
    }

    /** Sends a new payment, and requires its fee. All before it has then been handled. */
    private RecordMetadata chargesAnother(int partition) {
      Transfer payment = Transfer.random(run);
      RecordMetadata place = payment.send(topic, partition);
      await("ask the tariff for each payment's fee", () -> !callsFor(payment).isEmpty());
      if (!settles(() -> feesFor(payment) > 0)) {
        throw seen("A read_committed reader finds no fee for payment %s.", payment.id())
            .expected("The tariff's answer in the fees topic, under the payment's key.")
            .why("Such a reader sees a transaction's records only once it is committed.")
            .lookAt("Step 3: the record that you send, and commitTransaction.");
      }
      return place;
    }

    private void await(String what, BooleanSupplier condition) {
      program.await(what, () -> unlessItCommitsAlone(condition));
    }

    /**
     * The broker ends a transaction after it has answered, so the program may be idle before then.
     */
    private boolean settles(BooleanSupplier condition) {
      return program.beforeItIsIdle(() -> unlessItCommitsAlone(condition))
          || (program.eventually(() ->
              transactions().stream()
                  .noneMatch(listing -> listing.state() == TransactionState.PREPARE_COMMIT))
              && condition.getAsBoolean());
    }

    private boolean unlessItCommitsAlone(BooleanSupplier condition) {
      if (proxy.isHolding(ApiKeys.OFFSET_COMMIT)) {
        throw seen("The consumer commits offsets by itself, outside the transaction.")
            .expected("Only the producer commits them, together with the fees.")
            .why("A crash between two separate commits charges a batch twice, or not at all.")
            .lookAt("Step 1: auto-commit. Step 3: any call to commitSync or commitAsync.");
      }
      return condition.getAsBoolean();
    }

    private long feesFor(Transfer payment) {
      return fees.committedRecords().stream()
          .filter(fee -> Bytes.text(fee.key()).equals(payment.account()))
          .filter(fee -> Bytes.text(fee.value()).contains(payment.id()))
          .count();
    }

    private List<Collaborator.Call> callsFor(Transfer payment) {
      return tariff.calls().stream().filter(call -> call.request().contains(payment.id())).toList();
    }

    private Collection<TransactionListing> transactions() {
      return run.broker().await(run.broker().admin().listTransactions().all());
    }
  }
}
