package workshop.atleastonce.check;

import static workshop.checks.drills.Drills.drills;
import static workshop.checks.drills.Event.ANSWER_LOST;
import static workshop.checks.drills.Event.COMMIT_REFUSED;
import static workshop.checks.drills.Event.HANG;
import static workshop.checks.drills.Event.KILL;
import static workshop.checks.drills.Event.MEMBER_JOINS;
import static workshop.checks.drills.Event.MEMBER_LEAVES;
import static workshop.checks.drills.Event.NULL_VALUE;
import static workshop.checks.drills.Event.OUTAGE;
import static workshop.checks.drills.Event.PAUSE;
import static workshop.checks.drills.Event.SERVICE_FAILS;
import static workshop.checks.drills.Event.SERVICE_FAILS_AFTER_EFFECT;
import static workshop.checks.drills.Event.STOP;
import static workshop.checks.drills.Event.UNREADABLE;
import static workshop.checks.drills.Invariants.keepsRunningAfter;
import static workshop.checks.drills.Invariants.noneDoubled;
import static workshop.checks.drills.Invariants.noneLost;
import static workshop.checks.harness.Failure.seen;

import java.time.Duration;
import java.util.function.BooleanSupplier;
import workshop.checks.fixtures.FakeLedger;
import workshop.checks.fixtures.Transfer;
import workshop.checks.harness.Check;
import workshop.checks.harness.Demo;
import workshop.checks.harness.Program;
import workshop.checks.harness.Run;
import workshop.checks.harness.ScratchGroup;
import workshop.checks.harness.ScratchTopic;
import workshop.support.TopicSpec;

public final class AtLeastOnceCheck implements Check {
  private static final TopicSpec TOPIC = Check.topic("payments");

  @Override
  public void demonstrate(Demo demo) {
    demo.generate("payments", 8);
    demo.showLines(8);
  }

  @Override
  public void judge(Run run) {
    new DrillRun(run).judge();
    drills(run, FakeLedger.workload(TOPIC))
        .under(
            STOP,
            KILL,
            SERVICE_FAILS,
            SERVICE_FAILS_AFTER_EFFECT,
            OUTAGE,
            HANG,
            COMMIT_REFUSED,
            ANSWER_LOST,
            NULL_VALUE,
            UNREADABLE,
            PAUSE,
            MEMBER_JOINS,
            MEMBER_LEAVES)
        .require(
            "every payment is booked exactly once",
            noneLost(2),
            noneDoubled(
                FakeLedger.WHY_DOUBLED, "Step 3: the idempotency key must come from the payment."),
            keepsRunningAfter("Step 3: the given lines before it skip a null value.", NULL_VALUE));
  }

  private static final class DrillRun {
    private final Run run;
    private final ScratchTopic topic;
    private final ScratchGroup group;
    private final FakeLedger ledger = new FakeLedger();
    private final Program program;

    DrillRun(Run run) {
      this.run = run;
      topic = run.topic(TOPIC);
      group = run.group("bookkeepers");
      program =
          run.program()
              .calling(run.collaborator(ledger::receive))
              .config("auto.commit.interval.ms", 10);
    }

    void judge() {
      run.behaviour("books each payment", this::booksEach);
      run.behaviour("commits what it has booked", this::commits);
      run.behaviour("books a payment once when it is sent twice", this::ignoresAResend);
    }

    private Transfer booksAnother(int partition) {
      return ledger.requireBooksAnother(run, program, topic, partition);
    }

    private void booksEach() {
      program.start();
      booksAnother(2);
      booksAnother(1);
      Transfer first = booksAnother(0);
      new Transfer(run.word(), first.account(), first.cents()).send(topic, 0);
      booksAnother(0);
      if (ledger.timesBooked(first) < 2) {
        throw seen("Of two payments with the same account and amount, only one was booked.")
            .expected("Both: their ids differ.")
            .why(
                "A key that two payments can share makes the ledger ignore a real payment as a duplicate.")
            .lookAt("Step 3: the idempotency key.");
      }
    }

    private void commits() {
      BooleanSupplier caughtUp = () -> group.committed(topic).equals(topic.endOffsets());
      // A program looks idle while its asynchronous commit is still in flight.
      if (!program.beforeItIsIdle(caughtUp) && !run.eventually(caughtUp, Duration.ofSeconds(1))) {
        throw seen("Every payment is booked, and the committed offsets stay behind.")
            .expected("After each batch, a commit of the next offset to read.")
            .why(
                "A killed program commits nothing more. The next run repeats everything since the last commit.")
            .lookAt("Step 2: the commit inside the loop.");
      }
    }

    private void ignoresAResend() {
      Transfer payment = booksAnother(1);
      payment.send(topic, 1);
      booksAnother(1);
      if (ledger.timesBooked(payment) > 1) {
        throw seen(
                "Payment %s is in the topic at two offsets, and was booked for each.", payment.id())
            .expected("Once: both records have the same id.")
            .why(
                "A sender that misses its acknowledgement sends again. An offset identifies a record, not a payment.")
            .lookAt("Step 3: which field of the record identifies the payment.");
      }
    }
  }
}
