package workshop.streams.check;

import static workshop.checks.drills.Drills.drills;
import static workshop.checks.drills.Event.KILL;
import static workshop.checks.drills.Event.NULL_VALUE;
import static workshop.checks.drills.Event.SEND_REFUSED;
import static workshop.checks.drills.Event.UNREADABLE;
import static workshop.checks.drills.Invariants.keepsRunningAfter;
import static workshop.checks.drills.Invariants.noneLost;
import static workshop.checks.harness.Failure.seen;

import java.util.List;
import java.util.Map;
import workshop.checks.drills.Cause;
import workshop.checks.fixtures.StreamsApplication;
import workshop.checks.harness.BrokerProxy;
import workshop.checks.harness.Check;
import workshop.checks.harness.Demo;
import workshop.checks.harness.Failure;
import workshop.checks.harness.Program;
import workshop.checks.harness.Run;
import workshop.streams.check.ExpectedSpending.Difference;
import workshop.support.TopicSpec;

public final class StreamsCheck implements Check {
  static final TopicSpec USERS = Check.topic("kafka-exercise-user-data-topic");
  static final TopicSpec PURCHASES = Check.topic("shop-purchases");
  static final TopicSpec SPENDING = Check.topic("user-spending");

  @Override
  public void demonstrate(Demo demo) {
    demo.generate("users-api-data", 5);
    demo.generate("shop-purchases", 20);
    Program program = demo.start(program(demo.run()));
    program.await("print some totals", () -> program.output().lines().size() >= 3);
    program.stop();
    demo.show(program);
    demo.say("^C");
  }

  @Override
  public void judge(Run run) {
    ExpectedSpending books = new ExpectedSpending(run);
    StreamsApplication application =
        new StreamsApplication(run, run.group("spending-totals"), books.inputs());
    BrokerProxy proxy = run.proxy();
    Program program = program(run).through(proxy);
    List<Long> users = run.random().longs(1, 1_000_000).distinct().limit(4).boxed().toList();

    run.behaviour(
        "runs under its application id",
        () -> {
          users.stream().skip(1).forEach(books::name);
          books.buy(users);
          // The consumer that restores stores has no group.
          program.start().await("start", () -> !groupsOf(program).isEmpty());
          if (!groupsOf(program).contains(application.id())) {
            throw seen("The application.id is %s.", groupsOf(program).get(0))
                .expected("The id that configure() is given, here %s.", application.id())
                .why(
                    "Offsets and state are kept by this id. With another id, it starts with neither.")
                .lookAt("Step 1: the application's id.");
          }
        });

    run.behaviour(
        "publishes each user's name and total",
        () -> {
          application.awaitCaughtUp(program);
          for (Difference wrong : books.differences(users.subList(1, users.size()))) {
            throw describe("Once all purchases were read", wrong)
                .why(
                    "A user buys in several shops, and all those purchases and refunds make one total.")
                .lookAt("Step 2: the key that you group by, and the sum. Step 3: what you write.");
          }
        });

    run.behaviour(
        "follows users who arrive late, are renamed or are deleted",
        () -> {
          books.name(users.get(0));
          books.name(users.get(1));
          books.delete(users.get(2));
          application.awaitCaughtUp(program);
          for (Difference wrong : books.differences(users)) {
            throw describe("After a change to the users' topic", wrong)
                .why(
                    "Only a join of two tables reacts to both sides, and only an inner join drops"
                        + " a user who is gone.")
                .lookAt("Step 3: the kind of join, and whether toStream() comes before it.");
          }
        });

    run.behaviour(
        "has exact totals after a kill and the loss of its disk",
        () -> {
          application.killBeforeItsCommit(program, proxy, () -> books.buyWithNoRefund(users));
          application.awaitCaughtUp(program.start());
          for (Difference wrong : books.differences(users)) {
            throw wrong.isTooHigh()
                ? describe("After a kill just before a commit", wrong)
                    .why("The purchases were passed on, and then read and added a second time.")
                    .lookAt("Step 1: the processing guarantee.")
                : describe("After a restart with an empty state folder", wrong)
                    .why(
                        "State survives the loss of its machine only in a store that has a changelog topic.")
                    .lookAt("Steps 2 and 3: a map of your own, or a store with logging disabled.");
          }
        });

    drills(run, StreamsApplication.drilled(run, ExpectedSpending.workload()))
        .under(KILL, SEND_REFUSED, NULL_VALUE, UNREADABLE)
        .require(
            "every purchase is added exactly once",
            noneLost(
                1,
                Map.of(
                    Cause.SKIPPED_UNREADABLE,
                    "Steps 1 and 2: an exception handler or a filter that drops it.")),
            ExpectedSpending::noneAddedTwice,
            keepsRunningAfter("Step 2: a null value.", NULL_VALUE));
  }

  private static Program program(Run run) {
    return StreamsApplication.program(run)
        .explain(
            "\"application.id\"",
            "The id names the application's group and its internal topics.",
            "Step 1: the application's id.")
        .explain(
            "serde",
            "Streams needs serdes wherever it reads, writes or stores a record.",
            "Steps 2 and 3: Consumed, Grouped, Materialized and Produced.");
  }

  private static List<String> groupsOf(Program program) {
    return program.clients().groups().stream().filter(group -> !group.equals("null")).toList();
  }

  private static Failure.Expected describe(String when, Difference wrong) {
    return seen(
            "%s, user %d had %s.", when, wrong.user(), ExpectedSpending.inWords(wrong.published()))
        .expected("The user has %s.", ExpectedSpending.inWords(wrong.expected()));
  }
}
