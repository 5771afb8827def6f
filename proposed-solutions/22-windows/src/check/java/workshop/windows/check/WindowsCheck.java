package workshop.windows.check;

import static workshop.checks.drills.Drills.drills;
import static workshop.checks.drills.Event.KILL;
import static workshop.checks.drills.Event.UNREADABLE;
import static workshop.checks.drills.Invariants.noneDoubled;
import static workshop.checks.drills.Invariants.noneLost;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import workshop.checks.drills.Cause;
import workshop.checks.drills.Workload;
import workshop.checks.fixtures.Bytes;
import workshop.checks.fixtures.Keys;
import workshop.checks.fixtures.StreamsApplication;
import workshop.checks.harness.BrokerProxy;
import workshop.checks.harness.Check;
import workshop.checks.harness.Demo;
import workshop.checks.harness.Program;
import workshop.checks.harness.Run;
import workshop.support.TopicSpec;

/** Times are minutes and seconds from the first window's start. */
public final class WindowsCheck implements Check {
  static final TopicSpec SALES = Check.topic("till-sales");
  static final TopicSpec TAKINGS = Check.topic("shop-takings");

  /**
   * These only shorten the waits of onWindowClose. By default it looks for closed windows once a
   * second, and its first look searches the cache for every minute since 1970.
   */
  private static final Map<String, Object> PROMPT_RESULTS =
      Map.of(
          "__emit.interval.ms.kstreams.windowed.aggregation__", 0, "statestore.cache.max.bytes", 0);

  private static final int PARTITIONS_IN_A_DRILL = 2;

  @Override
  public void demonstrate(Demo demo) {
    demo.generate("till-sales", 60);
    Program program = demo.start(program(demo.run()));
    program.await("print some results", () -> program.output().linesWith("Takings").size() >= 6);
    program.stop();
    demo.show(program);
    demo.say("^C");
  }

  @Override
  public void judge(Run run) {
    ExpectedTakings books = new ExpectedTakings(run);
    var application = new StreamsApplication(run, run.group("takings"), List.of(books.input()));
    BrokerProxy proxy = run.proxy();
    Program program = program(run).through(proxy);
    String shop = Keys.inPartition(0, SALES.partitions(), "harbour");
    String neighbour = Keys.inPartition(0, SALES.partitions(), "market");
    String distant = Keys.inPartition(1, SALES.partitions(), "station");

    run.behaviour(
        "publishes one final total for each shop and minute, by the time of the sale",
        () -> {
          for (String each : List.of(shop, distant)) {
            books.sell(each, "0:00", "0:59.999", "1:00");
            books.refund(each, "1:45");
            books.sell(each, "2:35");
          }
          application.awaitCaughtUp(program.start());
          books.require(
              "With every sale in order",
              "A window closes when a sale's own time passes the window's end and its grace period.",
              "Step 1: the time that you extract. Step 2: the size and the grace. Step 3: the sum.");
        });

    run.behaviour(
        "counts a sale that is out of order, within the grace period",
        () -> {
          books.sell(shop, "3:29.999", "2:20");
          books.sell(neighbour, "2:40");
          books.sell(shop, "3:30");
          application.awaitCaughtUp(program);
          books.require(
              "After sales that were out of order",
              "A sale belongs to the window of its own time, until that window's grace period ends.",
              "Step 1: the sale's own time, even if it is not the latest. Step 2: the grace period.");
        });

    run.behaviour(
        "ignores a late sale and a null value",
        () -> {
          books.sell(shop, "2:50");
          books.sell(neighbour, "0:30");
          books.sendNull(shop);
          books.sell(shop, "3:10", "4:31");
          // Its partition's stream time is behind, so the same minute is still open there.
          books.sell(distant, "2:50", "3:35");
          application.awaitCaughtUp(program);
          books.require(
              "After late sales and a null value",
              "Every timestamp can advance stream time. One that is too high makes later sales late.",
              "Step 1: the time that you return for a null value, and for a late sale.");
        });

    run.behaviour(
        "drills: a closed window stays closed after a kill and the loss of the disk",
        () -> {
          // This and the replay each start the program again.
          run.reportDrills(0, 0);
          application.killBeforeItsCommit(
              program,
              proxy,
              () -> {
                books.sell(shop, "3:50", "4:40", "5:31");
                books.sell(distant, "4:35");
              });
          application.awaitCaughtUp(program.start());
          books.require(
              "After a kill and a restart with an empty state folder",
              "Open windows survive only in changelog topics, and closed ones must not open again.",
              "Step 3: a store or a buffer with logging disabled. In main: SkipLateRecords, and"
                  + " the processing guarantee.");
        });

    run.behaviour(
        "drills: a replay gives the same results",
        () -> {
          program.kill();
          application.expireSessions();
          books.forgetResults();
          var replay = new StreamsApplication(run, run.group("replay"), List.of(books.input()));
          replay.awaitCaughtUp(program.set("WORKSHOP_GROUP", "replay").start());
          books.require(
              "On a replay under a new application id",
              "Results can be made again only if they depend on nothing but the records.",
              "Steps 1 and 3: anything that reads the clock.");
        });

    drills(run, workload(run, books.start()))
        .under(KILL, UNREADABLE)
        .require(
            "every closed window has exactly one result",
            noneLost(
                3,
                Map.of(
                    Cause.SKIPPED_UNREADABLE,
                    "Step 1 and main: a serde or an exception handler that drops it.")),
            noneDoubled(
                "What is read again after a crash is published again, unless its first pass was aborted.",
                "The processing guarantee, in main."));
  }

  /** Each sale is alone in its window, so a result has its token. It closes the window before. */
  private static Workload workload(Run run, Instant start) {
    Workload workload =
        Workload.consuming(
            SALES,
            "sale",
            item -> Bytes.of(Keys.inPartition(item.partition(), PARTITIONS_IN_A_DRILL, "shop")),
            item ->
                ExpectedTakings.sale(
                    start.plus(ExpectedTakings.SIZE.multipliedBy(item.offset())).plusSeconds(40),
                    Long.parseLong(item.token())));
    PROMPT_RESULTS.forEach(workload::config);
    return StreamsApplication.drilled(run, workload).withTrailingRecords().storingIn(TAKINGS);
  }

  private static Program program(Run run) {
    Program program = StreamsApplication.program(run);
    PROMPT_RESULTS.forEach(program::config);
    return program
        .explain(
            "NullPointerException",
            "The timestamp extractor gets every record, even one whose value is null.",
            "Step 1: what you return for a null value.")
        .explain(
            "serde",
            "Streams needs serdes wherever it reads, writes or stores a record.",
            "Step 1: Consumed. Step 3: Materialized, for the key and the value.");
  }
}
