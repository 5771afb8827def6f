package workshop.blockingvsnonblocking.check;

import static workshop.checks.drills.Drills.drills;
import static workshop.checks.drills.Event.ANSWER_LOST;
import static workshop.checks.drills.Event.HANG;
import static workshop.checks.drills.Event.SEND_REFUSED;
import static workshop.checks.drills.Event.SEND_THROWS;
import static workshop.checks.drills.Invariants.noneDoubled;
import static workshop.checks.drills.Invariants.statusZeroMeansStored;
import static workshop.checks.harness.Failure.seen;

import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.protocol.ApiKeys;
import workshop.checks.drills.Workload;
import workshop.checks.fixtures.Producing;
import workshop.checks.harness.BrokerProxy;
import workshop.checks.harness.Check;
import workshop.checks.harness.Demo;
import workshop.checks.harness.Program;
import workshop.checks.harness.Run;
import workshop.checks.harness.ScratchTopic;
import workshop.support.TopicSpec;

public final class BlockingVsNonBlockingCheck implements Check {
  private static final TopicSpec TOPIC = Check.topic("kafka-exercise-producer-1");

  @Override
  public void demonstrate(Demo demo) {
    demo.showToTheEnd("blocking", "200");
    demo.showToTheEnd("non-blocking", "200");
  }

  @Override
  public void judge(Run run) {
    ScratchTopic topic = run.topic(TOPIC);
    BrokerProxy proxy = run.proxy();
    Program program = run.program().through(proxy);
    int count = run.random().nextInt(8, 15);
    String countArgument = Integer.toString(count);

    run.behaviour(
        "blocking: waits for each acknowledgement, and prints it",
        () -> {
          program.start("blocking", countArgument).awaitExit();
          Producing.requireOneProducer(program);
          if (program.clients().mostInFlight() > 1) {
            throw seen("A record was sent before the one ahead of it had been acknowledged.")
                .expected("In blocking mode, one record at a time.")
                .why("Blocking is for when the next step depends on this record being stored.")
                .lookAt("Step 1: what send() returns.");
          }
          requireDelivered(program, topic, Map.of(), count, "Step 1");
        });

    Map<TopicPartition, Long> before = topic.endOffsets();

    run.behaviour(
        "non-blocking: sends every record without waiting",
        () -> {
          proxy.hold(ApiKeys.PRODUCE);
          program.start("non-blocking", countArgument);
          program.await("send a record", () -> program.clients().sent() > 0);
          if (!program.beforeItIsIdle(() -> program.clients().sent() >= count)) {
            throw seen(
                    "With the broker slow to answer, only %d of %d records had been sent.",
                    program.clients().sent(), count)
                .expected("All of them are queued before the first is acknowledged.")
                .why(
                    "A wait after each send makes batches of one record: hundreds of times slower.")
                .lookAt("Step 2: a get(), flush() or close() inside the loop.");
          }
        });

    run.behaviour(
        "non-blocking: ends only when all are delivered, and prints each",
        () -> {
          Producing.waitsForDelivery(
              program, proxy, "Step 2: what follows the loop. A sleep is a guess.");
          program.awaitExit();
          requireDelivered(program, topic, before, count, "Step 2");
        });

    drill(run, "blocking", "Step 1: what you catch.");
    drill(
        run,
        "non-blocking",
        "Step 2: the callback runs on another thread, once for each record. How does the first failure reach yours?");
  }

  private static void drill(Run run, String mode, String look) {
    List<String> values = List.of("value-1", "value-2", "value-3");
    drills(run, Workload.producing(TOPIC, "record", values).arguments(mode, "3"))
        .under(SEND_REFUSED, SEND_THROWS, ANSWER_LOST, HANG)
        .require(
            mode + " ends with status 0 only if each record is stored once",
            statusZeroMeansStored(look),
            noneDoubled(Producing.WHY_DOUBLED, "Retries of your own, or idempotence."));
  }

  private static void requireDelivered(
      Program program,
      ScratchTopic topic,
      Map<TopicPartition, Long> before,
      int count,
      String step) {
    Producing.requireAcknowledgements(program, "");
    List<ConsumerRecord<byte[], byte[]>> records = topic.recordsAfter(before);
    if (records.size() != count || program.status() != 0) {
      throw seen(
              "Asked for %d records, it put %d in the topic and ended with status %d.",
              count, records.size(), program.status())
          .expected("Each record once, and status 0.")
          .why("Scripts and schedulers rely on a job's exit status.")
          .lookAt(step + ": the loop over the records, and when you throw.");
    }
    for (ConsumerRecord<byte[], byte[]> record : records) {
      if (!program.output().hasLine(topic.name(), record.partition(), record.offset())) {
        throw seen(
                "No line names the record in partition %d at offset %d.",
                record.partition(), record.offset())
            .expected("The topic, partition and offset from each acknowledgement.")
            .why("The acknowledgement is the only proof that a record is stored.")
            .lookAt(step + ": where you call print.");
      }
    }
    Producing.requireClosed(program, step + ": what happens to the producer at the end.");
  }
}
