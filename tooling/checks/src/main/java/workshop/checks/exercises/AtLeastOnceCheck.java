package workshop.checks.exercises;

import static workshop.checks.harness.Failure.seen;

import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.apache.kafka.clients.producer.RecordMetadata;
import workshop.checks.harness.Check;
import workshop.checks.harness.Demo;
import workshop.checks.harness.Program;
import workshop.checks.harness.Run;
import workshop.checks.harness.ScratchGroup;
import workshop.checks.harness.ScratchTopic;
import workshop.support.TopicSpec;

public final class AtLeastOnceCheck implements Check {
  static final TopicSpec TOPIC = new TopicSpec("payments", 3);

  @Override
  public List<TopicSpec> topics() {
    return List.of(TOPIC);
  }

  @Override
  public void demonstrate(Demo demo) {
    demo.generate("payments", 8);
    demo.showLines(8);
  }

  @Override
  public void judge(Run run) {
    new Trial(run).judge();
  }

  private static final class Trial {
    private final Run run;
    private final ScratchTopic topic;
    private final ScratchGroup group;
    private final PlayedLedger ledger = new PlayedLedger();
    private final Program program;

    Trial(Run run) {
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
      List<Transfer> batch = Transfer.random(run, 5);
      run.behaviour("loses nothing when killed in mid-batch", () -> survivesAKill(batch));
      run.behaviour("books nothing twice after the restart", () -> bookedOnce(batch));
      run.behaviour("books a payment once when it is sent twice", this::ignoresAResend);
      run.behaviour("does not commit a payment that the ledger failed on", this::stopsAtAFailure);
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
            .why("A key that two payments can share makes the ledger drop real money as a repeat.")
            .lookAt("Step 3: the idempotency key.");
      }
    }

    private void commits() {
      BooleanSupplier caughtUp = () -> group.committed(topic).equals(topic.endOffsets());
      // A program rests while its asynchronous commit is still on the way.
      if (!program.beforeItRests(caughtUp) && !run.eventually(caughtUp, Duration.ofSeconds(1))) {
        throw seen("Every payment is booked, and the committed offsets stay behind.")
            .expected("After each batch, a commit of the next offset to read.")
            .why(
                "A killed program commits nothing more. Its successor repeats all since the last commit.")
            .lookAt("Step 2: the commit inside the loop.");
      }
    }

    private void survivesAKill(List<Transfer> batch) {
      Transfer fatal = batch.get(2);
      ledger.hangOn(fatal);
      Transfer.sendTogether(run, topic, batch);
      program.await("book every payment of a batch", () -> ledger.callsFor(fatal) > 0);
      program.kill();
      group.evictMembers();
      program.start();
      booksAnother(0);
      long lost = batch.stream().filter(payment -> ledger.timesBooked(payment) == 0).count();
      if (lost > 0) {
        throw seen(
                "Killed on the third of 5 payments and restarted, it never booked %d of them.",
                lost)
            .expected("The restart gets the unfinished batch again.")
            .why(
                "A commit says that the work is done. Made first, it turns a crash into lost money.")
            .lookAt(
                "Step 2: the order of the work and the commit. With no arguments, a commit covers all that poll returned, even from inside the loop.");
      }
    }

    private void bookedOnce(List<Transfer> batch) {
      long twice = batch.stream().filter(payment -> ledger.timesBooked(payment) > 1).count();
      if (twice > 0) {
        throw seen("After the restart, %d of 5 payments had been booked twice.", twice)
            .expected(
                "The ledger is given the same key as before the crash, and ignores the repeat.")
            .why(
                "What was done and not yet committed comes again, to a program that remembers nothing.")
            .lookAt("Step 3: the idempotency key must come from the payment.");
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
                "A sender that misses its acknowledgement sends again. An offset names a record, not a payment.")
            .lookAt("Step 3: what in the record names the payment itself.");
      }
    }

    private void stopsAtAFailure() {
      List<Transfer> batch = Transfer.random(run, 3);
      ledger.failOn(batch.get(1), Integer.MAX_VALUE);
      program.mayThrow();
      RecordMetadata failed = Transfer.sendTogether(run, topic, batch).get(1);
      program.await("call the ledger", () -> ledger.callsFor(batch.get(1)) > 0);
      program.beforeItRests(program::hasEnded);
      if (Consuming.isPast(group, topic, failed)) {
        throw seen(
                "The ledger failed at offset %d, and the program committed past it and %s.",
                failed.offset(), program.hasEnded() ? "ended" : "carried on")
            .expected("The exception ends the program, and that payment stays uncommitted.")
            .why("No poll will return that payment again, and it was never booked.")
            .lookAt(
                program.hasEnded()
                    ? "Steps 1 and 2: auto-commit, or a commit in a finally block or before the work."
                    : "Steps 2 and 3: a catch block that hides the failure.");
      }
    }
  }
}
