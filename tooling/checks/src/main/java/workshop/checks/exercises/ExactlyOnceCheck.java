package workshop.checks.exercises;

import static workshop.checks.harness.Failure.seen;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.TransactionListing;
import org.apache.kafka.clients.admin.TransactionState;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.protocol.ApiKeys;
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
  private static final TopicSpec FEES = new TopicSpec("fees", 3);

  @Override
  public List<TopicSpec> topics() {
    return List.of(AtLeastOnceCheck.TOPIC, FEES);
  }

  @Override
  public void demonstrate(Demo demo) {
    demo.generate("payments", 8);
    demo.showLines(2);
  }

  @Override
  public void judge(Run run) {
    new Trial(run).judge();
  }

  private static final class Trial {
    private final Run run;
    private final ScratchTopic topic;
    private final ScratchTopic fees;
    private final ScratchGroup group;
    private final BrokerProxy proxy;
    private final Collaborator tariff;
    private final Program program;

    Trial(Run run) {
      this.run = run;
      topic = run.topic(AtLeastOnceCheck.TOPIC);
      fees = run.topic(FEES);
      group = run.group("fee-chargers");
      proxy = run.proxy();
      tariff = run.collaborator(Trial::price);
      program =
          run.program()
              .through(proxy)
              .calling(tariff)
              .config("auto.commit.interval.ms", 10)
              .explain(
                  "CommitFailedException",
                  "The group went on without this member, so the broker refused its offsets. That is routine.",
                  "Step 2: which exceptions lead to an abort and a new attempt.")
              .explain(
                  "Service$Unavailable",
                  "The tariff failed once, and would have answered the next call.",
                  "Step 2: what surrounds the call to charge.");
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
      run.behaviour("charges once when a batch fails half-way", this::startsAgain);
      run.behaviour("charges once when killed in mid-transaction", this::survivesAKill);
      run.behaviour("aborts and goes on when its group has dropped it", this::isRefusedAsAZombie);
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

    private void startsAgain() {
      List<Transfer> batch = Transfer.random(run, 3);
      Collaborator.Call call = holdTariffAt(batch);
      call.fail();
      chargesAnother(0);
      requireOneFeeEach(
          batch,
          "the tariff failed in mid-batch",
          "Step 2: abort, then seek back to the start of the batch.");
    }

    private void survivesAKill() {
      List<Transfer> batch = Transfer.random(run, 3);
      proxy.hold(ApiKeys.END_TXN);
      Transfer.sendTogether(run, topic, batch);
      await("commit a transaction", () -> proxy.isHolding(ApiKeys.END_TXN));
      program.kill();
      group.evictMembers();
      Set<String> known = transactionalIds();
      // Past the proxy, which keeps the dead program's commit from ever arriving.
      program.config("bootstrap.servers", run.broker().servers()).start();
      RecordMetadata next = Transfer.random(run).send(topic, 0);
      await(
          "poll the topic's records",
          () -> program.clients().polledUpTo(next) || !known.containsAll(transactionalIds()));
      if (!known.containsAll(transactionalIds())) {
        throw seen("After the restart it has a new transactional id, and the old transaction is still open.")
            .expected("The same id, so that initTransactions() aborts what the killed run left.")
            .why(
                "Until that transaction times out, a minute by default, every read_committed reader waits behind it.")
            .lookAt("Step 1: the transactional id.");
      }
      chargesAnother(0);
      requireOneFeeEach(
          batch,
          "a kill just before the commit",
          "Step 3: all fees and offsets belong in one transaction.");
    }

    private void isRefusedAsAZombie() {
      Transfer payment = Transfer.random(run);
      Collaborator.Call call = holdTariffAt(List.of(payment));
      group.evictMembers();
      price(call);
      await("try the batch again", () -> callsFor(payment).size() > 1 || feesFor(payment) > 0);
      if (feesFor(payment) > 0 && group.members().isEmpty()) {
        throw seen("It committed a fee while it was no longer a member of its group.")
            .expected("The broker refuses the offsets, and the transaction is aborted.")
            .why("The partition's new owner charges the same payment too.")
            .lookAt("Step 3: give sendOffsetsToTransaction the consumer's own groupMetadata().");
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

    /** Sends the batch, and returns the unanswered call for its last payment. */
    private Collaborator.Call holdTariffAt(List<Transfer> batch) {
      Transfer last = batch.get(batch.size() - 1);
      tariff.play(
          call -> {
            if (!call.request().contains(last.id())) {
              price(call);
            }
          });
      Transfer.sendTogether(run, topic, batch);
      await("ask the tariff for each payment's fee", () -> !callsFor(last).isEmpty());
      tariff.play(Trial::price);
      return callsFor(last).get(0);
    }

    private void requireOneFeeEach(List<Transfer> batch, String fault, String look) {
      for (Transfer payment : batch) {
        long count = feesFor(payment);
        if (count != 1) {
          throw seen("After %s, a payment has %d committed fees.", fault, count)
              .expected("Exactly one.")
              .why(
                  count == 0
                      ? "An abort takes back what was written. It does not move the consumer back."
                      : "A batch that is read again is charged again, unless its first fees were aborted.")
              .lookAt(look);
        }
      }
    }

    private void await(String what, BooleanSupplier condition) {
      program.await(what, () -> unlessItCommitsAlone(condition));
    }

    /** The broker ends a transaction after it has answered, so the program may rest before then. */
    private boolean settles(BooleanSupplier condition) {
      return program.beforeItRests(() -> unlessItCommitsAlone(condition))
          || (program.eventually(
                  () ->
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

    private Set<String> transactionalIds() {
      return transactions().stream()
          .map(TransactionListing::transactionalId)
          .collect(Collectors.toSet());
    }

    private Collection<TransactionListing> transactions() {
      return run.broker().await(run.broker().admin().listTransactions().all());
    }

    private static void price(Collaborator.Call call) {
      call.answer("25");
    }
  }
}
