package workshop.checks.exercises;

import static workshop.checks.harness.Failure.seen;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.protocol.ApiKeys;
import workshop.agent.Protocol.Activity;
import workshop.checks.harness.BrokerProxy;
import workshop.checks.harness.Program;
import workshop.checks.harness.Run;
import workshop.checks.harness.ScratchTopic;

/** What is asked of every program that produces. */
final class Producing {
  /** A program that sleeps for longer than this is taken to be waiting in a loop. */
  private static final Duration LONGEST_NAP = Duration.ofMillis(2500);

  static final String WHY_DOUBLED =
      "A send whose answer is lost may have been stored. Only an idempotent producer's own retry is"
          + " known to the broker as a repeat.";

  private Producing() {}

  /**
   * With the proxy holding its records, a program that is on its way out must stay until they are
   * delivered. They are let through once it is seen to wait.
   */
  static void waitsForDelivery(Program program, BrokerProxy proxy, String look) {
    long start = System.nanoTime();
    program.beforeItRests(
        () ->
            program.is(Activity.AWAITING_DELIVERY)
                || System.nanoTime() - start > LONGEST_NAP.toNanos());
    if (program.hasEnded()) {
      requireAcknowledgements(program, look);
      throw seen(
              "%d records sent, %d reached the topic. send() only queues a record; the program"
                  + " ended before the queue was emptied.",
              program.clients().sent(), program.clients().answered())
          .expected("Every record is delivered before the program ends, however slow the broker.")
          .why("The rest is lost with no error, and only when the network is slow: in production.")
          .lookAt(look);
    }
    proxy.release(ApiKeys.PRODUCE);
  }

  /** The offsets of the program's records can then not be guessed. Returns the end offsets. */
  static Map<TopicPartition, Long> fillToRandomOffsets(Run run, ScratchTopic topic) {
    List<ProducerRecord<byte[], byte[]>> filler = new ArrayList<>();
    for (TopicPartition partition : topic.partitions()) {
      for (int left = run.random().nextInt(100, 400); left > 0; left--) {
        filler.add(topic.record(partition.partition(), null, null));
      }
    }
    topic.send(filler);
    return topic.endOffsets();
  }

  static void requireAcknowledgements(Program program, String look) {
    if (program.clients().answeredWithoutOffset() > 0) {
      throw seen("A send completed with no offset: no broker acknowledged it.")
          .expected("Each record is acknowledged by the broker that stored it.")
          .why("With acks=0 a record counts as sent once it leaves, so any loss goes unnoticed.")
          .lookAt("The producer's acks setting. The default is the safe one. " + look);
    }
  }

  static void requireOneProducer(Program program) {
    if (program.clients().producersOpened() > 1) {
      throw seen("More than one producer was created.")
          .expected("One producer, for all the records.")
          .why(
              "Each has its own connections, buffer and thread, and can batch only its own records.")
          .lookAt("Where the producer is created: it belongs outside the loop.");
    }
  }

  static void requireClosed(Program program, String look) {
    if (!program.clients().allClosed()) {
      throw seen("The program ended with its producer still open.")
          .expected("The producer is closed.")
          .why("close() delivers what is queued, and frees the producer's thread and connections.")
          .lookAt(look);
    }
  }
}
