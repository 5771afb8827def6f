package workshop.rebalancing.check;

import static workshop.checks.drills.Drills.drills;
import static workshop.checks.drills.Event.ANSWER_LOST;
import static workshop.checks.drills.Event.COMMIT_REFUSED;
import static workshop.checks.drills.Event.KILL;
import static workshop.checks.drills.Event.MEMBER_JOINS;
import static workshop.checks.drills.Event.MEMBER_LEAVES;
import static workshop.checks.drills.Event.NULL_VALUE;
import static workshop.checks.drills.Event.PAUSE;
import static workshop.checks.drills.Event.SLOW_COORDINATOR;
import static workshop.checks.drills.Event.STOP;
import static workshop.checks.drills.Event.UNREADABLE;
import static workshop.checks.drills.Invariants.keepsRunningAfter;
import static workshop.checks.drills.Invariants.noneLost;
import static workshop.checks.harness.Failure.seen;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BooleanSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.protocol.ApiKeys;
import workshop.agent.Protocol.Activity;
import workshop.checks.fixtures.Bytes;
import workshop.checks.harness.BrokerProxy;
import workshop.checks.harness.Check;
import workshop.checks.harness.Demo;
import workshop.checks.harness.Program;
import workshop.checks.harness.Run;
import workshop.checks.harness.ScratchGroup;
import workshop.checks.harness.ScratchTopic;
import workshop.support.TopicSpec;

public final class RebalancingCheck implements Check {
  private static final TopicSpec TOPIC = Check.topic("sales");
  private static final Pattern EVENT = Pattern.compile("(assigned|revoked|lost) \\[([\\d, ]+)]");

  /** A classic group needs two heartbeats, 3 s apart, to move a partition. */
  private static final Duration TO_REBALANCE = Duration.ofSeconds(20);

  @Override
  public void demonstrate(Demo demo) {
    demo.generate("sales", 5);
    demo.run().group("sales-totals").quickenHeartbeats("consumer");
    Program first = demo.start(demo.run().program());
    first.await("count the sales", () -> first.output().linesWith("total").size() >= 5);
    Program second = demo.start(demo.run().program());
    second.await("be assigned partitions", () -> !owned(second).isEmpty());
    second.stop();
    first.await("get its partitions back", () -> owned(first).size() == TOPIC.partitions());
    first.stop();
    demo.say("The first instance, while the second joined and left:");
    demo.show(first);
  }

  @Override
  public void judge(Run run) {
    ScratchTopic topic = run.topic(TOPIC);
    ScratchGroup group = run.group("sales-totals");
    group.quickenHeartbeats("consumer");
    SalesSender sender = new SalesSender(run, topic);
    BrokerProxy proxy = run.proxy();
    Program first = run.program().through(proxy).timeLimit(TO_REBALANCE);
    Program second = run.program().timeLimit(TO_REBALANCE);

    run.behaviour(
        "keeps a total for each partition",
        () -> {
          sender.sell();
          first.start();
          sender.requireTotals(
              first,
              sender.partitions(),
              "At the start",
              "Step 2: a partition with no commit starts from nothing.");
        });

    run.behaviour(
        "waits for its commit before it gives a partition up",
        () -> {
          proxy.hold(ApiKeys.OFFSET_COMMIT);
          second.start();
          BooleanSupplier handingOver =
              () -> proxy.isHolding(ApiKeys.OFFSET_COMMIT) && first.output().hasLine("revoked [");
          second.await(
              "be assigned partitions",
              () -> handingOver.getAsBoolean() || !owned(second).isEmpty());
          if (handingOver.getAsBoolean()) {
            requireWaitForCommit(first);
          }
          proxy.release(ApiKeys.OFFSET_COMMIT);
        });
    run.behaviour(
        "gives a new member only the partitions that move",
        () -> {
          second.await("be assigned partitions", () -> !owned(second).isEmpty());
          first.await(
              "keep the other partitions",
              () ->
                  !owned(first).isEmpty()
                      && owned(first).size() + owned(second).size() == TOPIC.partitions());
          for (String line : first.output().linesWith("revoked [")) {
            if (!Collections.disjoint(partitionsIn(line), owned(first))) {
              throw seen(
                      "A second member joined. The first printed \"%s\", and then got %s back.",
                      line, owned(first))
                  .expected("A partition that does not move is never revoked.")
                  .why(
                      "An eager rebalance stops the whole group, and each member reloads all its state: once for each instance in a deployment.")
                  .lookAt("Step 1: the group protocol, or the assignment strategy.");
            }
          }
        });

    run.behaviour(
        "the new member continues where the old one stopped",
        () -> {
          sender.sell();
          sender.requireTotals(
              second,
              owned(second),
              "After a partition moved",
              "Step 2: how you load the total. Step 3: whether your commit carries it.");
          if (second.output().hasLine(", offset 0:")) {
            throw seen("The new member counted sales again that the old one had counted.")
                .expected("It starts after the old member's last sale.")
                .why("Each rebalance then repeats all the work since the last commit.")
                .lookAt("Step 3: commit the revoked partitions, and wait for it.");
          }
          sender.requireTotals(
              first,
              owned(first),
              "In a partition that stayed",
              "Steps 2 and 3: touch only the partitions that you are passed.");
        });

    run.behaviour(
        "totals stay exact when a member leaves",
        () -> {
          second.stop();
          sender.sell();
          sender.requireTotals(
              first,
              sender.partitions(),
              "After a partition came back",
              "Step 3: remove the totals of revoked partitions. Step 2: the commit is newer than your memory.");
        });

    run.behaviour(
        "drops lost partitions, and does not commit them",
        () -> {
          Map<TopicPartition, Long> before = group.committed(topic);
          first.mayThrow();
          group.evictMembers();
          first.eventually(() -> first.output().hasLine("lost [") && !owned(first).isEmpty());
          if (first.hasEnded() || !group.committed(topic).equals(before)) {
            throw seen(
                    "The group removed a member, which then %s.",
                    first.hasEnded() ? "ended" : "committed")
                .expected("It commits nothing for lost partitions, and joins again.")
                .why(
                    "They may have a new owner. The commit either fails, or overwrites newer work.")
                .lookAt("Step 4: lost is not the same as revoked.");
          }
          sender.sell();
          sender.requireTotals(
              first,
              sender.partitions(),
              "After the partitions were lost",
              "Step 4: the sales since the last commit come again, so forget their totals.");
        });

    drills(run, SalesDrills.workload(TOPIC))
        .under(
            STOP,
            KILL,
            COMMIT_REFUSED,
            ANSWER_LOST,
            NULL_VALUE,
            UNREADABLE,
            PAUSE,
            MEMBER_JOINS,
            MEMBER_LEAVES,
            SLOW_COORDINATOR)
        .require(
            "every total is exact",
            SalesDrills::totalsAreExact,
            SalesDrills::onlyTheOwnerCommits,
            noneLost(3),
            keepsRunningAfter(
                "Steps 2 to 4: what your listener throws.",
                NULL_VALUE,
                PAUSE,
                MEMBER_JOINS,
                MEMBER_LEAVES));
  }

  /** For a member whose commit of the revoked partitions is being held back. */
  private static void requireWaitForCommit(Program member) {
    member.eventually(() -> member.is(Activity.COMMITTING, Activity.POLLING));
    if (!member.is(Activity.COMMITTING)) {
      throw seen("A member gave its partitions up while their commit was still in flight.")
          .expected("onPartitionsRevoked returns only when the commit is stored.")
          .why("commitAsync is never retried. If it fails, the next owner counts it all again.")
          .lookAt("Step 3: which kind of commit you make.");
    }
  }

  /** What the listener has announced so far. */
  private static Set<Integer> owned(Program member) {
    Set<Integer> owned = new TreeSet<>();
    for (String line : member.output().lines()) {
      if (line.startsWith("assigned")) {
        owned.addAll(partitionsIn(line));
      } else {
        partitionsIn(line).forEach(owned::remove);
      }
    }
    return owned;
  }

  private static List<Integer> partitionsIn(String line) {
    Matcher event = EVENT.matcher(line);
    return event.matches()
        ? Stream.of(event.group(2).split(", ", -1)).map(Integer::valueOf).toList()
        : List.of();
  }

  /** Sends sales to every partition together, and knows the true totals. */
  private static final class SalesSender {
    private final Run run;
    private final ScratchTopic topic;
    private final long[] totals = new long[TOPIC.partitions()];
    private long lastOffset = -1;

    SalesSender(Run run, ScratchTopic topic) {
      this.run = run;
      this.topic = topic;
    }

    List<Integer> partitions() {
      return IntStream.range(0, totals.length).boxed().toList();
    }

    void sell() {
      List<ProducerRecord<byte[], byte[]>> sales = new ArrayList<>();
      for (int partition : partitions()) {
        int cents = run.random().nextInt(100, 5000);
        totals[partition] += cents;
        sales.add(
            topic.record(
                partition, Bytes.of("shop-" + partition), Bytes.of(Integer.toString(cents))));
      }
      topic.send(sales);
      lastOffset++;
    }

    void requireTotals(Program member, Collection<Integer> partitions, String when, String look) {
      for (int partition : partitions) {
        String start = "partition " + partition + ", offset " + lastOffset + ": total ";
        member.await(
            "count the sales in partition " + partition, () -> member.output().hasLine(start));
        String line = member.output().linesWith(start).get(0);
        if (!line.equals(start + totals[partition])) {
          throw seen("%s, the total was wrong: \"%s\".", when, line)
              .expected("%d, the sum of every sale in that partition.", totals[partition])
              .why(
                  "Kafka moves the partition and its offset, but not what you keep in memory. Nothing fails, and the total stays wrong.")
              .lookAt(look);
        }
      }
    }
  }
}
