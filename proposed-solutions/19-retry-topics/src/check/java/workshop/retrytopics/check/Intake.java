package workshop.retrytopics.check;

import static workshop.checks.harness.Failure.seen;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.header.Header;
import workshop.checks.fixtures.Bytes;
import workshop.checks.fixtures.Consuming;
import workshop.checks.fixtures.FakeLedger;
import workshop.checks.fixtures.Keys;
import workshop.checks.fixtures.Transfer;
import workshop.checks.harness.Collaborator;
import workshop.checks.harness.Program;
import workshop.checks.harness.Run;
import workshop.checks.harness.ScratchGroup;
import workshop.checks.harness.ScratchTopic;

/**
 * The program with its topics and its ledger. Each method is a behaviour, and they run in order.
 */
final class Intake {
  private static final int MAX_ATTEMPTS = 3;
  private static final Duration SHORT_DELAY = Duration.ofMillis(200);

  /** Time for a restart and a rebalance. If they take longer, less is tested and nothing fails. */
  private static final Duration LONG_DELAY = Duration.ofSeconds(3);

  /** What a program that is running may take to act. */
  private static final Duration TO_ACT = Duration.ofMillis(1500);

  /** Clocks are coarse on some systems. */
  private static final Duration CLOCK_ERROR = Duration.ofMillis(40);

  /** So many that a whole delay for each in turn would take longer than {@link #TO_ACT}. */
  private static final int FAILING_TOGETHER = 16;

  /** To resume after each empty poll is wasteful but harmless, and gives 10. */
  private static final int MAX_READS_A_SECOND = 40;

  private static final Duration NEVER_DUE = Duration.ofDays(1);
  private static final int BOOKED_MEANWHILE = 5;

  private final Run run;
  private final ScratchTopic topic;
  private final ScratchTopic retries;
  private final ScratchTopic dead;
  private final ScratchGroup group;
  private final FakeLedger ledger = new FakeLedger();
  private final Collaborator service;
  private final Program program;
  private final Program second;
  private final List<Transfer> waiting = new ArrayList<>();
  private Duration delay = SHORT_DELAY;

  Intake(Run run) {
    this.run = run;
    topic = run.topic(RetryTopicsCheck.PAYMENTS);
    retries = run.topic(RetryTopicsCheck.RETRIES);
    dead = run.topic(RetryTopicsCheck.DEAD);
    group = run.group("card-payments-intake");
    service = run.collaborator(ledger::receive);
    program = newProgram();
    second = newProgram();
  }

  void booksGoodPayments() {
    start(program);
    ledger.requireBooksAnother(run, program, topic, 0);
  }

  void retries() {
    String account = run.word();
    List<Transfer> payments =
        IntStream.rangeClosed(1, FAILING_TOGETHER)
            .mapToObj(cents -> new Transfer(run.word(), account, cents))
            .toList();
    failOnce(payments);
    requireRetried(payments, "After a transient failure");
  }

  void givesUp() {
    Transfer hopeless = Transfer.random(run);
    ledger.failOn(hopeless, Integer.MAX_VALUE);
    long anHourAgo = Instant.now().minus(Duration.ofHours(1)).toEpochMilli();
    ProducerRecord<byte[], byte[]> plain = hopeless.record(topic, 1);
    var original = new ProducerRecord<>(topic.name(), 1, anHourAgo, plain.key(), plain.value());
    original.headers().add("trace", Bytes.of(run.word()));
    topic.send(List.of(original));
    program.await("call the ledger", () -> ledger.callsFor(hopeless) > 0);
    run.eventually(
        () -> ledger.callsFor(hopeless) > MAX_ATTEMPTS || !dead.records().isEmpty(),
        delay.multipliedBy(MAX_ATTEMPTS).plus(TO_ACT));
    List<ConsumerRecord<byte[], byte[]>> letters = dead.records();
    int calls = ledger.callsFor(hopeless);
    if (calls != MAX_ATTEMPTS || letters.size() != 1) {
      throw seen(
              "A payment that always fails was tried %s, and became %d dead letters.",
              calls > MAX_ATTEMPTS ? "too often" : calls + " times", letters.size())
          .expected(
              "%d attempts, as policy.maxAttempts() says, then one dead letter.", MAX_ATTEMPTS)
          .why("With no limit a record is retried forever, and with no dead letter it is lost.")
          .lookAt("Step 1: the next attempt's number, and what follows the last attempt.");
    }
    requireNoneEarly(List.of(hopeless), "On a later attempt");
    requireFaithful(letters.getFirst(), original);
    if (retries.records().stream().anyMatch(retry -> retry.timestamp() == anHourAgo)) {
      throw seen("A retry has the timestamp of its original, an hour ago.")
          .expected("A new timestamp, which the producer gives a record that has none.")
          .why("Retention uses timestamps, and may delete an old record while it waits.")
          .lookAt("Step 1: copyFor makes a record with no timestamp.");
    }
  }

  void continuesMeanwhile() {
    program.stop();
    delay = run.clock().allowed(LONG_DELAY);
    start(program);
    retries.partitions().forEach(partition -> waiting.add(paymentFor(partition.partition())));
    failOnce(waiting);
    program.await("poll the retry topic", () -> hasPolledARetry(program));
    List<Transfer> healthy = new ArrayList<>();
    if (!run.eventually(() -> hasBookedInTurn(healthy), TO_ACT)) {
      throw seen("While a retry waited, new payments were held up.")
          .expected("They are booked immediately.")
          .why(
              "A consumer that sleeps, or pauses every partition, blocks them all. One that does not"
                  + " poll for max.poll.interval.ms also leaves its group.")
          .lookAt("Step 2: pause only the retry's partition, and return. " + program.whereItIs());
    }
    requireNoBusyLoop();
    requireNoneEarly(waiting, "While other payments were booked");
  }

  void keepsDueTimes() {
    // One poll will return this and an older retry, which is due sooner.
    waiting.add(paymentFor(0));
    failOnce(List.of(waiting.getLast()));
    program.stop();
    requireNoneDropped(waiting, "After Ctrl-C");
    boolean isClassic = group.isClassic();
    if (!isClassic) {
      group.quickenHeartbeats("consumer");
    }
    for (Program member : List.of(program, second)) {
      start(isClassic ? member.config("heartbeat.interval.ms", 50) : member);
      member.await(
          "poll the retry topic",
          () -> member.clients().polled() > 0 || waiting.stream().allMatch(this::isBooked));
      requireNoneEarly(waiting, "After a restart or a rebalance");
    }
    requireRetried(waiting, "After a restart and a rebalance");
  }

  /** Nothing becomes due meanwhile, so this holds on a machine of any speed. */
  void keepsRetriesOfAPartitionThatComesBack() {
    second.stop();
    program.stop();
    delay = NEVER_DUE;
    start(program);
    List<Transfer> held =
        retries.partitions().stream().map(it -> paymentFor(it.partition())).toList();
    failOnce(held);
    program.await(
        "poll the retry topic",
        () ->
            retries.partitions().stream()
                .allMatch(it -> program.clients().firstPolled(it).isPresent()));
    start(second);
    second.await(
        "get a partition",
        () ->
            group.members().stream()
                    .filter(it -> !it.assignment().topicPartitions().isEmpty())
                    .count()
                == 2);
    second.stop();
    // It has the partitions back once it books a new payment from each.
    List<Transfer> healthy = new ArrayList<>();
    program.await("book payments after a rebalance", () -> hasBookedInTurn(healthy));
    program.stop();
    requireNoneDropped(held, "After a rebalance");
  }

  private Transfer paymentFor(int retryPartition) {
    String account = Keys.inPartition(retryPartition, retries.partitions().size(), run.word());
    return new Transfer(run.word(), account, 1);
  }

  private Program newProgram() {
    return run.program()
        .calling(service)
        .explain(
            "No current assignment for partition",
            "A rebalance can take a partition away while it is paused.",
            "Step 3: resume only what consumer.paused() returns.");
  }

  private void start(Program member) {
    member.start(Long.toString(delay.toMillis()));
  }

  /** Returns when the retry topic has each of them. */
  private void failOnce(List<Transfer> payments) {
    payments.forEach(payment -> ledger.failOn(payment, 1));
    int partitions = topic.partitions().size();
    List<RecordMetadata> places =
        topic.send(
            payments.stream()
                .map(each -> each.record(topic, Keys.partitionOf(each.account(), partitions)))
                .toList());
    Consuming.awaitPolled(program, places.getFirst());
    // The first send also waits for the producer to connect.
    program.eventually(() ->
        isAnyIn(retries.records(), payments) || Consuming.isPast(group, topic, places.getFirst()));
    if (!run.eventually(() -> isAnyIn(retries.records(), payments), TO_ACT)) {
      throw seen("The ledger failed for a payment, and the retry topic does not have it.")
          .expected("A copy in policy.retryTopic(), with the same value.")
          .why("Only there can it wait without blocking its partition, and survive a restart.")
          .lookAt("Step 1: where you send the copy.");
    }
  }

  private void requireRetried(List<Transfer> payments, String situation) {
    run.eventually(() -> payments.stream().allMatch(this::isBooked), delay.plus(TO_ACT));
    requireNoneEarly(payments, situation);
    requireNoneDropped(payments, situation);
    long booked = payments.stream().filter(this::isBooked).count();
    if (booked < payments.size()) {
      throw seen(
              "%s, %s of %d retries were made when they were due.",
              situation, booked == 0 ? "none" : "only some", payments.size())
          .expected("Each is made %d ms after its own failure.", delay.toMillis())
          .why(
              "A paused partition stays so until you resume it. And retries wait at the same time:"
                  + " a whole delay for each in turn never catches up.")
          .lookAt("Step 3: when you resume. Step 2: the time that you keep is the record's own.");
    }
  }

  private void requireNoneEarly(List<Transfer> payments, String situation) {
    for (Transfer payment : payments) {
      for (Duration pause : ledger.pausesBetweenCallsFor(payment)) {
        if (pause.plus(CLOCK_ERROR).compareTo(delay) < 0) {
          throw seen(
                  "%s, a retry came early, %d ms after the failure.", situation, pause.toMillis())
              .expected("Not before policy.delay(), which is %d ms here.", delay.toMillis())
              .why(
                  "An early retry meets the same failure. Only the record itself can tell a new"
                      + " instance when it is due.")
              .lookAt("Step 1: the due time in the headers. Step 2: compare it for each record.");
        }
      }
    }
  }

  private void requireNoneDropped(List<Transfer> payments, String situation) {
    // In this order, a payment that moves on meanwhile is not missed.
    List<ConsumerRecord<byte[], byte[]>> toCome = new ArrayList<>(group.uncommitted(topic));
    toCome.addAll(group.uncommitted(retries));
    if (payments.stream().anyMatch(one -> !isAnyIn(toCome, List.of(one)) && !isBooked(one))) {
      throw seen("%s, the committed offset was past a retry that was never made.", situation)
          .expected("The position stays at the first record that is not due.")
          .why(
              "pause() does not move the position back, so the commit covers all that poll returned."
                  + " A record that waits only in memory is lost with the program.")
          .lookAt("Step 2: seek to that record's offset, and leave the rest of its partition.");
    }
  }

  /** One at a time, so that each would meet a sleep in the loop. */
  private boolean hasBookedInTurn(List<Transfer> sent) {
    if (sent.stream().allMatch(this::isBooked)) {
      if (sent.size() == BOOKED_MEANWHILE) {
        return true;
      }
      sent.add(Transfer.random(run));
      sent.getLast().send(topic, sent.size() % topic.partitions().size());
    }
    return false;
  }

  private void requireNoBusyLoop() {
    long start = System.nanoTime();
    long before = program.clients().polled();
    program.outlasts(Duration.ofMillis(250));
    long reads = (program.clients().polled() - before) / waiting.size();
    if (reads * 1000
        > MAX_READS_A_SECOND * Duration.ofNanos(System.nanoTime() - start).toMillis()) {
      throw seen("While the retries waited, the program fetched them again and again.")
          .expected("A partition is not read until its first record is due.")
          .why("Such a loop keeps a core and the broker busy for the whole delay.")
          .lookAt("Step 2: pause the partition. Step 3: resume it only when it is due.");
    }
  }

  private boolean hasPolledARetry(Program member) {
    return retries.partitions().stream()
        .anyMatch(partition -> member.clients().firstPolled(partition).isPresent());
  }

  private boolean isBooked(Transfer payment) {
    return ledger.timesBooked(payment) > 0;
  }

  private static boolean isAnyIn(
      List<ConsumerRecord<byte[], byte[]>> records, List<Transfer> payments) {
    return records.stream()
        .map(record -> Bytes.text(record.value()))
        .anyMatch(value -> payments.stream().map(Transfer::id).anyMatch(value::contains));
  }

  private static void requireFaithful(
      ConsumerRecord<byte[], byte[]> letter, ProducerRecord<byte[], byte[]> original) {
    List<Header> headers = List.of(letter.headers().toArray());
    if (!Arrays.equals(letter.key(), original.key())
        || !Arrays.equals(letter.value(), original.value())
        || !headers.containsAll(List.of(original.headers().toArray()))) {
      throw seen("After its retries, a dead letter lacks the original's key, value or headers.")
          .expected("The same bytes, through every retry.")
          .why("Whoever replays the record needs it as it was.")
          .lookAt("Step 1: copyFor keeps all three.");
    }
  }
}
