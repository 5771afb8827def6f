package workshop.deadletters.check;

import static workshop.checks.drills.Drills.drills;
import static workshop.checks.drills.Event.ANSWER_LOST;
import static workshop.checks.drills.Event.HANG;
import static workshop.checks.drills.Event.KILL;
import static workshop.checks.drills.Event.NULL_VALUE;
import static workshop.checks.drills.Event.OUTAGE;
import static workshop.checks.drills.Event.SEND_REFUSED;
import static workshop.checks.drills.Event.SERVICE_FAILS;
import static workshop.checks.drills.Event.SERVICE_FAILS_AFTER_EFFECT;
import static workshop.checks.drills.Event.STOP;
import static workshop.checks.drills.Invariants.inOrderForEachKey;
import static workshop.checks.drills.Invariants.keepsRunningAfter;
import static workshop.checks.drills.Invariants.noneDoubled;
import static workshop.checks.drills.Invariants.noneLost;
import static workshop.checks.harness.Failure.seen;

import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.header.Header;
import workshop.checks.drills.Cause;
import workshop.checks.fixtures.Bytes;
import workshop.checks.fixtures.Consuming;
import workshop.checks.fixtures.FakeLedger;
import workshop.checks.fixtures.Transfer;
import workshop.checks.harness.Check;
import workshop.checks.harness.Demo;
import workshop.checks.harness.Program;
import workshop.checks.harness.Run;
import workshop.checks.harness.ScratchGroup;
import workshop.checks.harness.ScratchTopic;
import workshop.support.TopicSpec;

public final class DeadLettersCheck implements Check {
  private static final TopicSpec TOPIC = Check.topic("incoming-payments");
  private static final TopicSpec DEAD = Check.topic("dead-payments");
  private static final List<String> SENDERS_HEADERS = List.of("trace", "sender");
  private static final int MAX_ATTEMPTS = 4;

  /** A little under the exercise's first pause, as timers are coarse on some systems. */
  private static final Duration SHORTEST_PAUSE = Duration.ofMillis(30);

  @Override
  public void demonstrate(Demo demo) {
    demo.generate("damaged-payments", 8);
    demo.showLines(8);
  }

  @Override
  public void judge(Run run) {
    new DrillRun(run).judge();
    drills(run, FakeLedger.workload(TOPIC).withDeadLettersIn(DEAD))
        .under(
            STOP,
            KILL,
            SERVICE_FAILS,
            SERVICE_FAILS_AFTER_EFFECT,
            OUTAGE,
            SEND_REFUSED,
            ANSWER_LOST,
            HANG,
            NULL_VALUE)
        .require(
            "every record is booked once, or is a dead letter",
            noneLost(
                3,
                Map.of(
                    Cause.FAILURE_HIDDEN,
                    "Step 1: which exceptions you catch. Step 2: what follows the last attempt.")),
            noneDoubled(
                FakeLedger.WHY_DOUBLED, "Step 2: the key is the payment's id, in each attempt."),
            inOrderForEachKey("Step 2: try a payment again before any later one."),
            keepsRunningAfter(
                "Steps 1 and 2: what you catch.",
                SERVICE_FAILS,
                SERVICE_FAILS_AFTER_EFFECT,
                NULL_VALUE));
  }

  private static final class DrillRun {
    private final Run run;
    private final ScratchTopic topic;
    private final ScratchTopic dead;
    private final ScratchGroup group;
    private final FakeLedger ledger = new FakeLedger();
    private final Program program;

    DrillRun(Run run) {
      this.run = run;
      topic = run.topic(TOPIC);
      dead = run.topic(DEAD);
      group = run.group("payments-intake");
      program =
          run.program()
              .calling(run.collaborator(ledger::receive))
              .explain(
                  "not a payment",
                  "This is a poison pill: each restart reads it again, and every record behind it waits.",
                  "Step 1: what happens when Payment.parse throws.")
              .explain(
                  "Service$Unavailable",
                  "The ledger failed twice, and would have answered the third call.",
                  "Step 2: how often you try.");
    }

    void judge() {
      run.behaviour(
          "books good payments",
          () -> {
            program.start();
            booksAnother(0);
          });
      run.behaviour("retries a transient failure, and keeps the order", this::retries);
      run.behaviour(
          "sends bad records to the dead-letter topic, with origin and cause",
          this::sendsDeadLetters);
      run.behaviour("backs off between attempts, and gives up in an outage", this::givesUp);
    }

    private Transfer booksAnother(int partition) {
      return ledger.requireBooksAnother(run, program, topic, partition);
    }

    private void retries() {
      List<Transfer> batch = Transfer.random(run, 2);
      Transfer unlucky = batch.get(0);
      ledger.failOn(unlucky, 2);
      Transfer.sendTogether(run, topic, batch);
      program.await("book the next payment", () -> ledger.timesBooked(batch.get(1)) > 0);
      if (ledger.timesBooked(unlucky) == 0
          || ledger.placeOf(unlucky) > ledger.placeOf(batch.get(1))) {
        throw seen("The ledger failed for a moment, and the next payment was booked before the one that failed.")
            .expected("The same payment is tried again, before any later one.")
            .why(
                "Nothing is wrong with that payment, and the account's later ones may depend on it.")
            .lookAt("Step 2: what follows Service.Unavailable.");
      }
    }

    private void sendsDeadLetters() {
      // These bytes are not UTF-8, so they do not survive conversion to a String.
      byte[] binary = Bytes.of("??" + run.word());
      binary[0] = (byte) 0xC3;
      binary[1] = (byte) 0x28;
      long anHourAgo = Instant.now().minus(Duration.ofHours(1)).toEpochMilli();
      List<ProducerRecord<byte[], byte[]>> bad =
          List.of(
              new ProducerRecord<>(topic.name(), 1, anHourAgo, Bytes.of(run.word()), binary),
              topic.record(1, Bytes.of(run.word()), null));
      bad.forEach(record ->
          SENDERS_HEADERS.forEach(name -> record.headers().add(name, Bytes.of(run.word()))));
      List<RecordMetadata> places = topic.send(bad);
      Consuming.awaitPolled(program, places.get(1));
      // The first send also waits for the producer to connect, which can look like being idle.
      program.eventually(
          () -> !dead.records().isEmpty() || Consuming.isPast(group, topic, places.get(1)));
      program.beforeItIsIdle(() -> dead.records().size() >= bad.size());
      booksAnother(1);
      List<ConsumerRecord<byte[], byte[]>> letters = dead.records();
      if (letters.size() != bad.size()) {
        throw seen(
                "After 2 bad records, one with a null value, there were %d dead letters.",
                letters.size())
            .expected("One for each bad record, and no others.")
            .why("A record that is only skipped is money that nobody knows is missing.")
            .lookAt("Steps 1 and 3: which records are sent to deadLetterTopic.");
      }
      for (int i = 0; i < bad.size(); i++) {
        requireFaithful(letters.get(i), bad.get(i), places.get(i));
      }
    }

    private void givesUp() {
      Transfer stranded = Transfer.random(run);
      ledger.failOn(stranded, Integer.MAX_VALUE);
      program.mayThrow();
      RecordMetadata place = stranded.send(topic, 0);
      // The drills check what happens to the payment.
      program.await(
          "give up after MAX_ATTEMPTS",
          () -> program.hasEnded() || Consuming.isPast(group, topic, place));
      List<Duration> pauses = ledger.pausesBetweenCallsFor(stranded);
      for (int i = 0; i < Math.min(pauses.size(), MAX_ATTEMPTS - 1); i++) {
        Duration pause = pauses.get(i);
        if (pause.compareTo(SHORTEST_PAUSE.multipliedBy(1L << i)) < 0) {
          throw seen("The failing ledger was called again after only %d ms.", pause.toMillis())
              .expected("A pause of at least FIRST_PAUSE, and twice as long each time.")
              .why(
                  "Without exponential backoff, all attempts hit the same failure, and add load to a service that is already failing.")
              .lookAt("Step 2: between one attempt and the next.");
        }
      }
      if (pauses.size() + 1 != MAX_ATTEMPTS) {
        throw seen("The program gave up after %d calls.", pauses.size() + 1)
            .expected("After MAX_ATTEMPTS calls, which is %d.", MAX_ATTEMPTS)
            .why("All attempts on a batch must fit between two polls, so their number matters.")
            .lookAt("Step 2: how you count the attempts.");
      }
    }
  }

  private static void requireFaithful(
      ConsumerRecord<byte[], byte[]> letter,
      ProducerRecord<byte[], byte[]> original,
      RecordMetadata place) {
    if (!Arrays.equals(letter.key(), original.key())
        || !Arrays.equals(letter.value(), original.value())) {
      throw seen("A dead letter's key or value differs from the original's.")
          .expected("The same bytes, even if they are null or not text.")
          .why("Whoever repairs the record, or replays it after a fix, needs it as it was.")
          .lookAt("Step 3: pass on record.key() and record.value() untouched.");
    }
    if (original.timestamp() != null && letter.timestamp() == original.timestamp()) {
      throw seen("A dead letter has the timestamp of its original, an hour ago.")
          .expected("A new timestamp, which the producer gives a record that has none.")
          .why(
              "Retention uses timestamps. When old data is replayed, it deletes the dead letter immediately.")
          .lookAt("Step 3: which of ProducerRecord's constructors you call.");
    }
    String origin = place.topic() + "-" + place.partition() + "@" + place.offset();
    requireHeader(letter, "origin", origin);
    requireHeader(letter, "cause", "not a payment");
    for (Header header : original.headers()) {
      requireHeader(letter, header.key(), Bytes.text(header.value()));
    }
  }

  private static void requireHeader(
      ConsumerRecord<byte[], byte[]> letter, String name, String part) {
    Header header = letter.headers().lastHeader(name);
    if (header == null || !Bytes.text(header.value()).contains(part)) {
      throw seen(
              "A dead letter's header \"%s\" is %s.",
              name, header == null ? "missing" : Bytes.describe(header.value()))
          .expected("It contains \"%s\".", part)
          .why(
              "Days later, only the headers show who sent a record, where it was and why it failed.")
          .lookAt("Step 3: the original's headers, then your two.");
    }
  }
}
