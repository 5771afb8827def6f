package workshop.basicproducer.check;

import static workshop.checks.drills.Drills.drills;
import static workshop.checks.drills.Event.ANSWER_LOST;
import static workshop.checks.drills.Event.SEND_REFUSED;
import static workshop.checks.drills.Event.SLOW;
import static workshop.checks.drills.Event.STOP;
import static workshop.checks.drills.Invariants.noneDoubled;
import static workshop.checks.drills.Invariants.storedOrReported;
import static workshop.checks.harness.Failure.seen;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.protocol.ApiKeys;
import workshop.checks.drills.Workload;
import workshop.checks.fixtures.Bytes;
import workshop.checks.fixtures.Producing;
import workshop.checks.harness.BrokerProxy;
import workshop.checks.harness.Check;
import workshop.checks.harness.Demo;
import workshop.checks.harness.Program;
import workshop.checks.harness.Run;
import workshop.checks.harness.ScratchTopic;
import workshop.support.TopicSpec;

public final class BasicProducerCheck implements Check {
  private static final TopicSpec TOPIC = Check.topic("test-topic");

  @Override
  public void demonstrate(Demo demo) {
    demo.showLines(3);
  }

  @Override
  public void judge(Run run) {
    ScratchTopic topic = run.topic(TOPIC);
    Map<TopicPartition, Long> before = Producing.fillToRandomOffsets(run, topic);
    BrokerProxy proxy = run.proxy();
    Program program = run.program().through(proxy);

    run.behaviour(
        "sends \"Message 1\" with the integer key 1",
        () -> {
          proxy.holdAfter(1, ApiKeys.PRODUCE);
          program.start().await("send a record", () -> program.clients().sent() > 0);
          if (!program.eventually(() -> program.clients().answered() > 0)) {
            Producing.waitsForDelivery(
                program, proxy, "Step 1: the loop, and closing the producer.");
          }
          Producing.requireAcknowledgements(program, "");
          requireMessage(1, topic.recordsAfter(before));
        });

    run.behaviour(
        "prints the partition and offset that the broker answered",
        () -> {
          ConsumerRecord<byte[], byte[]> first = requireMessage(1, topic.recordsAfter(before));
          if (!program.beforeItIsIdle(
              () -> program.output().hasPassage(first.partition(), first.offset()))) {
            throw seen(
                    "Message 1 is in partition %d at offset %d, and no line says so.",
                    first.partition(), first.offset())
                .expected("Both numbers are printed.")
                .why(
                    "Until the broker has answered, you do not know that a record is stored at all.")
                .lookAt("Step 2: send() returns before that answer. How do you get to see it?");
          }
        });

    run.behaviour(
        "keeps sending one message a second, with one producer",
        () -> {
          program.await("send a second record", () -> program.clients().sent() > 1);
          Producing.requireOneProducer(program);
          Duration gap = program.clients().timeBetweenSends(0, 1);
          if (gap.toMillis() < 500) {
            throw seen("The second record was sent %d ms after the first.", gap.toMillis())
                .expected("About one second between them.")
                .why(
                    "A producer with no pause sends as fast as the network allows, and fills a disk.")
                .lookAt("Step 1: the pause in the loop.");
          }
        });

    run.behaviour(
        "delivers what is still queued when it is stopped",
        () -> {
          String look = "Step 1: what happens to the producer when the loop ends.";
          program.requestStop();
          Producing.waitsForDelivery(program, proxy, look);
          program.stop();
          Producing.requireClosed(program, look);
          List<ConsumerRecord<byte[], byte[]>> records = topic.recordsAfter(before);
          for (int number = 1; number <= program.clients().sent(); number++) {
            requireMessage(number, records);
          }
        });

    drills(
            run,
            Workload.producing(TOPIC, "message", List.of("Message 1", "Message 2", "Message 3"))
                .endless())
        .under(STOP, SLOW, SEND_REFUSED, ANSWER_LOST)
        .require(
            "each message is stored once, or its failure is printed",
            storedOrReported("Step 2: the callback's second argument."),
            noneDoubled(
                Producing.WHY_DOUBLED, "Steps 1 and 2: retries of your own, or idempotence."));
  }

  private static ConsumerRecord<byte[], byte[]> requireMessage(
      int number, List<ConsumerRecord<byte[], byte[]>> records) {
    String value = "Message " + number;
    ConsumerRecord<byte[], byte[]> record =
        records.stream()
            .filter(candidate -> Bytes.text(candidate.value()).equals(value))
            .findFirst()
            .orElseThrow(() ->
                seen(
                        "The topic holds %s.",
                        records.stream()
                            .limit(3)
                            .map(held -> Bytes.describe(held.value()))
                            .toList())
                    .expected("A record whose value is \"%s\".", value)
                    .why("Consumers depend on the exact bytes that were agreed.")
                    .lookAt("The number that the loop counts from, and the value in step 2."));
    if (record.key() == null) {
      throw seen("\"%s\" has no key.", value)
          .expected("The key %d.", number)
          .why("The key picks the partition. Records without a key have no guaranteed order.")
          .lookAt("Step 2: which of ProducerRecord's constructors you call.");
    }
    if (!Arrays.equals(record.key(), Bytes.ofInt(number))) {
      throw seen("The key of \"%s\" is %s.", value, Bytes.describe(record.key()))
          .expected("The integer %d, which is %s.", number, Bytes.describe(Bytes.ofInt(number)))
          .why("Other bytes go to another partition, and break a consumer that expects integers.")
          .lookAt("The key's serializer in step 1, and the key in step 2.");
    }
    return record;
  }
}
