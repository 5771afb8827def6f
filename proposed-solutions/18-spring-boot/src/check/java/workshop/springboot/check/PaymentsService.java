package workshop.springboot.check;

import static java.util.stream.Collectors.joining;
import static workshop.checks.harness.Failure.seen;
import static workshop.checks.harness.Failure.toDo;
import static workshop.springboot.check.SpringBootCheck.DEAD;
import static workshop.springboot.check.SpringBootCheck.PAYMENTS;
import static workshop.springboot.check.SpringBootCheck.RECEIPTS;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.protocol.ApiKeys;
import workshop.checks.fixtures.Bytes;
import workshop.checks.fixtures.Consuming;
import workshop.checks.fixtures.FakeLedger;
import workshop.checks.fixtures.Transfer;
import workshop.checks.harness.BrokerProxy;
import workshop.checks.harness.Program;
import workshop.checks.harness.Run;
import workshop.checks.harness.ScratchGroup;
import workshop.checks.harness.ScratchTopic;
import workshop.support.TopicSpec;

/** The behaviours before the drills. Spring is slow to start, so one run serves them all. */
final class PaymentsService {
  private static final String SIZE_LIMIT = "max.message.bytes";

  /** Enough for a dead letter with its stack trace. A larger record is rejected. */
  private static final int MOST_BYTES = 20_000;

  private static final int REPORT_LINES = 5;
  private static final int FAILURES = 3;

  /** These attempts have no backoff, so it costs little to see whether they have a limit. */
  private static final int REJECTED_LETTERS = 10;

  /** The exercise's third pause is 200 ms. This leaves room for jitter. */
  private static final Duration SHORTEST_LAST_PAUSE = Duration.ofMillis(90);

  /** After each failure Spring polls the rest again, so 2 bad records and a good one make 6. */
  private static final int POLLED_WHEN_STUCK = 10;

  private final Run run;
  private final ScratchTopic payments;
  private final ScratchTopic receipts;
  private final ScratchTopic dead;
  private final ScratchTopic springsDefault;
  private final ScratchGroup group;
  private final FakeLedger ledger = new FakeLedger();
  private final BrokerProxy proxy;
  private final Program program;

  PaymentsService(Run run) {
    this.run = run;
    payments = run.topic(PAYMENTS);
    receipts = run.topic(limited(RECEIPTS));
    dead = run.topic(limited(DEAD));
    springsDefault = run.topicExactly(new TopicSpec(payments.name() + "-dlt", 1));
    group = run.group("payments-service");
    proxy = run.proxy();
    program =
        run.program()
            .through(proxy)
            .calling(run.collaborator(ledger::receive))
            .timeLimit(Duration.ofSeconds(15))
            .explain(
                "Deserializers with error",
                "A deserializer throws inside poll(), again and again. This poison pill blocks its partition, and never reaches the error handler.",
                "Step 2: ErrorHandlingDeserializer, around the JSON deserializer.");
  }

  private static TopicSpec limited(TopicSpec topic) {
    return new TopicSpec(topic.name(), 1, Map.of(SIZE_LIMIT, Integer.toString(MOST_BYTES)));
  }

  void books() {
    Transfer payment = Transfer.random(run);
    RecordMetadata place = payment.send(payments, 0);
    program.start();
    requireListening();
    awaitHandled(payment, place);
    if (ledger.timesBooked(payment) == 0) {
      if (program.output().hasLine("Cannot convert from [java.lang.String]")) {
        throw toDo(2, "Read JSON safely", "application.properties. The value is still a String.");
      }
      throw seen("A good payment was polled, and the ledger did not book it.")
          .expected("%d cents for the account %s.", payment.cents(), payment.account())
          .why("The deserializer must make a Payment, and the listener must pass it to the ledger.")
          .lookAt("Step 2: the deserializer and its default type. Step 1: ledger.credit.");
    }
    program.eventually(() -> receiptFor(payment).isPresent() || isCommitted(place));
    program.beforeItIsIdle(() -> receiptFor(payment).isPresent());
    if (receiptFor(payment)
        .filter(receipt -> Arrays.equals(receipt.key(), Bytes.of(payment.account())))
        .isEmpty()) {
      throw seen("A payment was booked, and there is no receipt for it under its account's key.")
          .expected("A record in the receipts topic: the account as key, the payment as value.")
          .why("Other services learn of a booking from that topic, in order for each account.")
          .lookAt("Step 1: the arguments of kafka.send.");
    }
  }

  private void requireListening() {
    BooleanSupplier hasConsumer = () -> !program.clients().groups().isEmpty();
    if (!program.eventually(hasConsumer) && program.hasEnded()) {
      if (program.status() == 0) {
        throw toDo(1, "Listen and send", "PaymentListener.java. No method has @KafkaListener yet.");
      }
      List<String> report =
          program.output().lines().stream()
              .dropWhile(line -> !line.equals("Description:"))
              .skip(1)
              .filter(line -> !line.isBlank())
              .limit(REPORT_LINES)
              .toList();
      if (!report.isEmpty()) {
        throw seen("Spring Boot could not start the application:")
            .expected("")
            .why("")
            .lookAt("The property or the bean that it names.")
            .showing(report);
      }
    }
    program.await("start a listener", hasConsumer);
    if (!program.clients().groups().contains(group.name())) {
      throw seen("The listener's group is \"%s\".", program.clients().groups().getFirst())
          .expected("The group in spring.kafka.consumer.group-id, which is given.")
          .why("A listener's id is also its group, and a new group reads the whole topic again.")
          .lookAt("Step 1: remove groupId and id from @KafkaListener, or add idIsGroup = false.");
    }
  }

  void ignoresTypeHeader() {
    Transfer payment = Transfer.random(run);
    ProducerRecord<byte[], byte[]> record = payment.record(payments, 0);
    record.headers().add("__TypeId__", Bytes.of("com.example.shop.PaymentEvent"));
    awaitHandled(payment, payments.send(List.of(record)).getFirst());
    if (ledger.timesBooked(payment) == 0) {
      throw seen("A good payment with the header __TypeId__ was not booked.")
          .expected("The header is ignored, and the JSON is read as a Payment.")
          .why("A Spring sender puts its own class's name there, and you do not have that class.")
          .lookAt("Step 2: spring.json.use.type.headers.");
    }
  }

  void sendsDeadLetters() {
    // These bytes are not UTF-8, so they do not survive conversion to a String.
    byte[] binary = Bytes.of("??" + run.word());
    binary[0] = (byte) 0xC3;
    binary[1] = (byte) 0x28;
    List<ProducerRecord<byte[], byte[]>> bad =
        List.of(
            payments.record(0, Bytes.of(run.word()), binary),
            payments.record(0, Bytes.of(run.word()), null));
    payments.send(bad);
    Transfer next = Transfer.random(run);
    awaitHandled(next, next.send(payments, 0));
    if (ledger.timesBooked(next) == 0) {
      throw stuckAtABadRecord();
    }
    program.beforeItIsIdle(() -> dead.committedRecords().size() >= bad.size());
    List<ConsumerRecord<byte[], byte[]>> letters = dead.committedRecords();
    if (!springsDefault.records().isEmpty()) {
      throw seen("The dead letters went to %s.", springsDefault.name())
          .expected("They go to the topic in ${topics.dead-letters}.")
          .why("By default, Spring adds -dlt to the topic's name. Your cluster has no such topic.")
          .lookAt("Step 3: the recoverer's second argument.");
    }
    if (letters.size() != bad.size()) {
      throw seen(
              "After 2 bad records, one with a null value, there were %d dead letters.",
              letters.size())
          .expected("One for each bad record, and no others.")
          .why(
              "Spring's default error handler logs a record that fails, skips it and commits. That"
                  + " is money that nobody knows is missing.")
          .lookAt("Step 3: an error handler bean, with a DeadLetterPublishingRecoverer.");
    }
    for (int i = 0; i < bad.size(); i++) {
      if (!Arrays.equals(letters.get(i).key(), bad.get(i).key())
          || !Arrays.equals(letters.get(i).value(), bad.get(i).value())) {
        throw seen("A dead letter's key or value differs from the original's.")
            .expected("The same bytes, even if they are null or not text.")
            .why(
                "A poison pill's value is null, and its bytes are in a header. Spring's recoverer"
                    + " takes them from there, and a JSON serializer would write them as Base64.")
            .lookAt("Step 3: the recoverer, and the serializer of its KafkaTemplate.");
      }
    }
  }

  private static RuntimeException stuckAtABadRecord() {
    return seen("A payment waits behind 2 bad records, one with a null value.")
        .expected("A bad record becomes a dead letter at its first failure.")
        .why(
            "Spring retries all but a few exceptions, even a NullPointerException. It rejects a"
                + " null value by itself only if the listener's parameter is a Payment.")
        .lookAt("Step 1: the listener's parameter. Step 3: what is retried, and the recoverer.");
  }

  void retries() {
    List<Transfer> batch = Transfer.random(run, 2);
    Transfer unlucky = batch.getFirst();
    ledger.failOn(unlucky, FAILURES);
    RecordMetadata last = Transfer.sendTogether(run, payments, batch).getLast();
    program.await(
        "book the next payment",
        () -> ledger.timesBooked(batch.getLast()) > 0 || isCommitted(last));
    if (ledger.timesBooked(unlucky) == 0
        || ledger.placeOf(unlucky) > ledger.placeOf(batch.getLast())) {
      boolean isDead = recordWith(dead, unlucky.id()).isPresent();
      throw seen(
              "The ledger failed for a moment, and after %s a good payment %s.",
              ledger.callsFor(unlucky) == 1 ? "one call" : "a few calls",
              isDead ? "became a dead letter" : "was left behind")
          .expected("The same payment is tried again, before any later one.")
          .why("Nothing is wrong with that payment, and the account's later ones may depend on it.")
          .lookAt(
              isDead
                  ? "Step 3: the backoff's limit, and which exceptions are retried."
                  : "Step 1: an exception must leave the listener, to reach the error handler.");
    }
    Duration pause = ledger.pausesBetweenCallsFor(unlucky).get(FAILURES - 1);
    if (pause.compareTo(SHORTEST_LAST_PAUSE) < 0) {
      throw seen("After 3 failures, the ledger was called again in only %d ms.", pause.toMillis())
          .expected("A pause of 50 ms, and twice as long each time.")
          .why("Without exponential backoff, retries add load to a service that is failing.")
          .lookAt("Step 3: the error handler's BackOff.");
    }
    program.await("send a receipt for each payment", () -> receiptFor(batch.getLast()).isPresent());
    if (recordsWith(receipts, unlucky.id()).count() >= FAILURES) {
      throw seen("Each attempt sent a receipt, even those in which the ledger failed.")
          .expected("A receipt only after the ledger has booked the payment.")
          .why("Other services act on a receipt, and in an outage that money has not arrived.")
          .lookAt("Step 1: the order of ledger.credit and kafka.send.");
    }
  }

  void keepsReceipt() {
    Transfer payment = new Transfer(tooLarge(), run.word(), 100);
    if (!survivesRejection(
        payment.record(payments, 0), receipts, 1, () -> receiptFor(payment).isPresent())) {
      throw ledger.callsFor(payment) > 1
          ? seen("The broker rejected a receipt, and the retry did not send it again.")
              .expected("Each attempt sends the receipt, whatever ledger.credit returns.")
              .why("The first attempt booked the payment, so a retry finds it already booked.")
              .lookAt("Step 1: what decides whether you send.")
          : seen("The broker rejected a receipt, and its payment was committed without one.")
              .expected("The listener throws, and the payment is tried again.")
              .why(
                  "KafkaTemplate.send returns before the broker answers. Spring only logs a failure.")
              .lookAt("Step 1: the result of kafka.send.");
    }
  }

  void keepsDeadLetter() {
    String value = tooLarge();
    if (!survivesRejection(
        payments.record(0, Bytes.of(run.word()), Bytes.of(value)),
        dead,
        REJECTED_LETTERS,
        () -> recordWith(dead, value).isPresent())) {
      throw seen("The broker rejected a dead letter, and its record was committed without one.")
          .expected("The recoverer throws, and the record is tried again.")
          .why("When a recoverer returns, Spring commits the record. It is then in neither topic.")
          .lookAt("Step 3: whether the recoverer waits for its send, and throws if that fails.");
    }
  }

  /** The result of this record is too large for its topic, for its first attempts. */
  private boolean survivesRejection(
      ProducerRecord<byte[], byte[]> record,
      ScratchTopic target,
      int rejections,
      BooleanSupplier isStored) {
    long before = program.clients().answeredWithoutOffset();
    // Each rejection is logged, so without a limit a quick program would print too much.
    proxy.holdAfter(rejections, ApiKeys.PRODUCE);
    program.mayThrow();
    RecordMetadata place = payments.send(List.of(record)).getFirst();
    program.await(
        "send a record",
        () -> program.clients().answeredWithoutOffset() > before || isCommitted(place));
    // A program may also stop at the first rejection, or continue with the record uncommitted.
    program.beforeItIsIdle(() -> proxy.isHolding(ApiKeys.PRODUCE) || isCommitted(place));
    liftSizeLimit(target);
    proxy.release(ApiKeys.PRODUCE);
    BooleanSupplier isDecided = () -> isStored.getAsBoolean() || isCommitted(place);
    if (!program.eventually(isDecided)) {
      program.kill();
      group.evictMembers();
      program.start().await("send a rejected record again", isDecided);
    }
    return program.beforeItIsIdle(isStored);
  }

  private void liftSizeLimit(ScratchTopic topic) {
    var resource = new ConfigResource(ConfigResource.Type.TOPIC, topic.name());
    var change = new AlterConfigOp(new ConfigEntry(SIZE_LIMIT, ""), AlterConfigOp.OpType.DELETE);
    var result = run.broker().admin().incrementalAlterConfigs(Map.of(resource, List.of(change)));
    run.broker().await(result.all());
  }

  /** Even when it is compressed. */
  private String tooLarge() {
    return Stream.generate(run::word).limit(MOST_BYTES / 4).collect(joining());
  }

  /** Until the payment is booked, or it is clear that it will not be. */
  private void awaitHandled(Transfer payment, RecordMetadata place) {
    long polled = program.clients().polled();
    program.eventually(() ->
        ledger.timesBooked(payment) > 0
            || isCommitted(place)
            || program.clients().polled() > polled + POLLED_WHEN_STUCK);
  }

  private boolean isCommitted(RecordMetadata place) {
    return Consuming.isPast(group, payments, place);
  }

  private Optional<ConsumerRecord<byte[], byte[]>> receiptFor(Transfer payment) {
    return recordWith(receipts, payment.id());
  }

  private static Optional<ConsumerRecord<byte[], byte[]>> recordWith(
      ScratchTopic topic, String text) {
    return recordsWith(topic, text).findFirst();
  }

  private static Stream<ConsumerRecord<byte[], byte[]>> recordsWith(
      ScratchTopic topic, String text) {
    return topic.committedRecords().stream()
        .filter(record -> record.value() != null && Bytes.text(record.value()).contains(text));
  }
}
