package workshop.producertuning.check;

import static workshop.checks.drills.Drills.drills;
import static workshop.checks.drills.Event.ANSWER_LOST;
import static workshop.checks.drills.Event.HANG;
import static workshop.checks.drills.Event.SEND_REFUSED;
import static workshop.checks.drills.Event.SEND_THROWS;
import static workshop.checks.drills.Event.SERVICE_FAILS;
import static workshop.checks.drills.Invariants.noneDoubled;
import static workshop.checks.drills.Invariants.statusZeroMeansStored;
import static workshop.checks.harness.Failure.seen;

import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.common.protocol.ApiKeys;
import workshop.agent.Protocol.Activity;
import workshop.checks.drills.Item;
import workshop.checks.drills.Workload;
import workshop.checks.fixtures.Bytes;
import workshop.checks.fixtures.Producing;
import workshop.checks.harness.Batch;
import workshop.checks.harness.BrokerProxy;
import workshop.checks.harness.Check;
import workshop.checks.harness.Collaborator;
import workshop.checks.harness.Demo;
import workshop.checks.harness.Program;
import workshop.checks.harness.Run;
import workshop.checks.harness.ScratchTopic;
import workshop.support.TopicSpec;

/**
 * Nothing here is timed. The broker answers no request until every click is queued, so batches fill
 * as far as the settings let them, on a machine of any speed.
 */
public final class ProducerTuningCheck implements Check {
  private static final TopicSpec TOPIC = Check.topic("website-clicks");

  /**
   * Five requests may be sent early, and the last batch is a remainder. Those six cannot be all.
   */
  private static final int CLICKS = 2000;

  private static final int CLICKS_AT_A_TIME = 500;
  private static final int MIN_IN_A_FULL_BATCH = 250;
  private static final int MIN_LINGER_MS = 20;
  private static final int MAX_LINGER_MS = 200;

  @Override
  public void demonstrate(Demo demo) {
    demo.showToTheEnd();
  }

  @Override
  public void judge(Run run) {
    ScratchTopic topic = run.topic(TOPIC);
    BrokerProxy proxy = run.proxy();
    List<String> clicks = Stream.generate(() -> click(run)).limit(CLICKS).toList();
    Collaborator website = website(run, clicks);
    Program program = run.program().through(proxy).calling(website);

    run.behaviour(
        "lets a click wait for others, but not for long",
        () -> {
          proxy.hold(ApiKeys.PRODUCE);
          program.start().await("send a record", () -> program.clients().sent() > 0);
          requireLinger(program.clients().linger().toMillis());
        });
    run.behaviour(
        "keeps reading while the broker is slow",
        () -> {
          program.eventually(() -> hasReadAll(website) || program.is(Activity.AWAITING_DELIVERY));
          if (!hasReadAll(website)) {
            // If it is closing its producer after an exception, that is the better diagnosis.
            program.outlasts(Duration.ofSeconds(1));
            throw seen(
                    "With the broker slow to answer, it stopped after %d of %d clicks.",
                    program.clients().sent(), CLICKS)
                .expected("It queues clicks until the log ends, and waits only then.")
                .why("Each wait sends the batch as it is, whatever linger.ms and batch.size say.")
                .lookAt("Step 2: a get() or flush() inside the loop, or a loop that ends early.");
          }
          proxy.release(ApiKeys.PRODUCE);
          program.await(
              "deliver its clicks", () -> program.clients().answered() >= program.clients().sent());
        });
    run.behaviour(
        "keeps the delivery guarantees",
        () -> {
          Producing.requireAcknowledgements(program, "");
          proxy.batches().forEach(ProducerTuningCheck::requireSafe);
          List<String> stored =
              topic.records().stream().map(record -> Bytes.text(record.value())).toList();
          if (!stored.equals(clicks)) {
            throw seen("The topic's %d records are not the log's %d clicks.", stored.size(), CLICKS)
                .expected("Each click once, in order, as the value of its own record.")
                .why(
                    "Batching and compression are the producer's job. Readers should never see them.")
                .lookAt("Step 2: what you send.");
          }
        });
    run.behaviour("fills large batches", () -> requireLarge(proxy.batches()));
    run.behaviour("halves the bytes, or better", () -> requireCompressed(proxy.batches(), clicks));
    run.behaviour(
        "reports the producer's metrics",
        () -> {
          endLog(website);
          program.awaitExit();
          int largest = proxy.batches().stream().mapToInt(Batch::bytes).max().orElse(0);
          if (!program.output().hasLine("batch-size-max", largest)) {
            throw seen("The report does not give the size of the largest batch.")
                .expected(
                    "batch-size-max is %d: the broker got a batch of that many bytes.", largest)
                .why("Tuning without the producer's metrics is guessing.")
                .lookAt("Step 3: which metric you pick.");
          }
        });

    drills(run, Workload.producing(TOPIC, "click", 3).readingLines(1, Item::token))
        .under(SEND_REFUSED, SEND_THROWS, SERVICE_FAILS, ANSWER_LOST, HANG)
        .require(
            "status 0 means that each click is stored once",
            statusZeroMeansStored(
                "Step 2: do you keep the first failure, and look at it after flush()?"),
            noneDoubled(
                "The broker cannot tell that a click which you send again is a duplicate.",
                "Step 2: retries of your own, and what follows a failed read."));
  }

  private static String click(Run run) {
    return "{\"click\":\""
        + run.word()
        + "\",\"page\":\"/products/"
        + run.random().nextInt(100, 500)
        + "\",\"referrer\":\"https://shop.example/search?q=electric+kettle\",\"browser\":"
        + "\"Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0\"}";
  }

  /** After the last click it leaves the program waiting, until {@link #endLog}. */
  private static Collaborator website(Run run, List<String> clicks) {
    Iterator<String> pages =
        IntStream.iterate(0, at -> at < CLICKS, at -> at + CLICKS_AT_A_TIME)
            .mapToObj(at -> String.join("\n", clicks.subList(at, at + CLICKS_AT_A_TIME)))
            .iterator();
    return run.collaborator(call -> {
      if (pages.hasNext()) {
        call.answer(pages.next());
      }
    });
  }

  private static boolean hasReadAll(Collaborator website) {
    return !website.waiting().isEmpty();
  }

  private static void endLog(Collaborator website) {
    website.play(call -> call.answer(""));
    website.waiting().forEach(call -> call.answer(""));
  }

  private static void requireLinger(long millis) {
    if (millis < MIN_LINGER_MS || millis > MAX_LINGER_MS) {
      throw seen("A batch that is not full is sent after %d ms.", millis)
          .expected("After %d to %d ms.", MIN_LINGER_MS, MAX_LINGER_MS)
          .why(
              millis < MIN_LINGER_MS
                  ? "While the broker keeps up, a batch holds only what arrives in that time."
                  : "When traffic is low, every click is that late, and a crash loses all that are waiting.")
          .lookAt("Step 1: linger.ms.");
    }
  }

  private static void requireSafe(Batch batch) {
    if (batch.acks() != -1) {
      throw seen("The producer asked for acks=%d.", batch.acks())
          .expected("acks=all, the default.")
          .why(
              "If the leader dies before it is copied, an acknowledged batch is gone. It also turns idempotence off, without an error.")
          .lookAt("Step 1: acks.");
    }
    if (!batch.idempotent()) {
      throw seen("The batches carry no producer id: idempotence is off.")
          .expected("An idempotent producer, the default.")
          .why(
              "The broker cannot tell a retry from a new batch, so a lost answer makes duplicates.")
          .lookAt("Step 1: enable.idempotence, and retries=0, which turns it off too.");
    }
  }

  private static void requireLarge(List<Batch> batches) {
    int most = batches.stream().mapToInt(Batch::records).max().orElse(0);
    if (most < MIN_IN_A_FULL_BATCH) {
      throw seen("%d clicks took %d batches. The fullest held %d.", CLICKS, batches.size(), most)
          .expected("Room for at least %d clicks in a batch.", MIN_IN_A_FULL_BATCH)
          .why(
              "A full batch is sent without waiting for linger.ms, and the broker's work is per batch.")
          .lookAt("Step 1: batch.size. It counts bytes, not records.");
    }
  }

  private static void requireCompressed(List<Batch> batches, List<String> clicks) {
    long plain = clicks.stream().mapToLong(String::length).sum();
    long sent = batches.stream().mapToLong(Batch::bytes).sum();
    if (sent > plain / 2) {
      throw seen("%d bytes of clicks reached the broker as %d bytes.", plain, sent)
          .expected("At most half as many.")
          .why("Each byte is stored by every replica, and fetched by every group.")
          .lookAt("Step 1: compression.type.");
    }
  }
}
