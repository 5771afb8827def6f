package workshop.parallelprocessing.check;

import static workshop.checks.drills.Drills.drills;
import static workshop.checks.drills.Event.COMMIT_REFUSED;
import static workshop.checks.drills.Event.HANG;
import static workshop.checks.drills.Event.KILL;
import static workshop.checks.drills.Event.MEMBER_JOINS;
import static workshop.checks.drills.Event.MEMBER_LEAVES;
import static workshop.checks.drills.Event.NULL_VALUE;
import static workshop.checks.drills.Event.OUTAGE;
import static workshop.checks.drills.Event.PAUSE;
import static workshop.checks.drills.Event.SERVICE_FAILS;
import static workshop.checks.drills.Event.STOP;
import static workshop.checks.drills.Invariants.inOrderForEachKey;
import static workshop.checks.drills.Invariants.keepsRunningAfter;
import static workshop.checks.drills.Invariants.noneDoubled;
import static workshop.checks.drills.Invariants.noneLost;
import static workshop.checks.harness.Failure.seen;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.RecordMetadata;
import workshop.agent.Protocol.Activity;
import workshop.checks.drills.Cause;
import workshop.checks.drills.Workload;
import workshop.checks.fixtures.Bytes;
import workshop.checks.harness.Check;
import workshop.checks.harness.Collaborator;
import workshop.checks.harness.Collaborator.Call;
import workshop.checks.harness.Demo;
import workshop.checks.harness.Program;
import workshop.checks.harness.Run;
import workshop.checks.harness.ScratchGroup;
import workshop.checks.harness.ScratchTopic;
import workshop.support.TopicSpec;

public final class ParallelProcessingCheck implements Check {
  private static final TopicSpec TOPIC = Check.topic("parcel-updates");
  private static final int STUCK_OFFSET = 2;
  private static final int MAX_POLLED = 100;
  private static final String UNFINISHED =
      "Step 2: a future that failed is also \"done\". Step 1: what you catch.";

  private record Update(String parcel, String text) {
    boolean isIn(Call call) {
      return call.request().equals(List.of(parcel, text));
    }

    boolean reached(Collaborator courier) {
      return courier.calls().stream().anyMatch(this::isIn);
    }
  }

  @Override
  public void demonstrate(Demo demo) {
    demo.generate("parcel-updates", 16);
    demo.showLines(16);
  }

  @Override
  public void judge(Run run) {
    ScratchTopic topic = run.topic(TOPIC);
    ScratchGroup group = run.group("parcel-notifier");
    group.quickenHeartbeats("consumer");

    // In one partition: two quick updates, one that is stuck, a dozen other parcels, and then a
    // flood of updates that must wait for the stuck one.
    List<Update> updates = new ArrayList<>(updates(run, run.word(), STUCK_OFFSET));
    List<Update> slow = updates(run, run.word(), 2 * MAX_POLLED);
    List<Update> others =
        Stream.generate(() -> new Update(run.word(), run.word())).limit(12).toList();
    Update stuck = slow.get(0);
    updates.addAll(slow.subList(0, 2));
    updates.addAll(others);
    updates.addAll(slow.subList(2, slow.size()));

    Collaborator courier =
        run.collaborator(call -> {
          if (!stuck.isIn(call)) {
            call.answer("sent");
          }
        });
    Program program =
        run.program()
            .calling(courier)
            .explain(
                "not safe for multi-threaded access",
                "A consumer belongs to the thread that polls it.",
                "Step 1: the pool's threads may only call the courier.");

    run.behaviour(
        "works on other parcels while one is stuck",
        () -> {
          List<RecordMetadata> sent = send(topic, updates);
          program.start();
          program.await("pass the updates to the courier", () -> stuck.reached(courier));
          program.beforeItIsIdle(
              () -> program.clients().polledUpTo(sent.get(STUCK_OFFSET + others.size())));
          if (!program.beforeItIsIdle(
              () -> others.stream().anyMatch(other -> other.reached(courier)))) {
            throw seen("While one call to the courier was slow, no other parcel was worked on.")
                .expected("Parcels are processed in parallel, even within a partition.")
                .why("One record at a time, a 100 ms call limits you to ten records a second.")
                .lookAt(
                    "Step 1: which thread calls the courier, and whether dispatch waits for it.");
          }
        });

    run.behaviour(
        "keeps each parcel's updates in order",
        () -> {
          if (program.beforeItIsIdle(() -> slow.get(1).reached(courier))) {
            throw seen("A parcel's second update was sent while its first was still in progress.")
                .expected("An update starts when the previous one with its key has succeeded.")
                .why(
                    "A pool finishes its tasks in any order: the customer reads \"delivered\", then \"packed\".")
                .lookAt("Step 1: what each job waits for. Step 2: when a key leaves lastByKey.");
          }
        });

    run.behaviour(
        "commits up to the first unfinished record, and no further",
        () -> {
          program.beforeItIsIdle(() -> committed(group, topic) >= STUCK_OFFSET);
          long committed = committed(group, topic);
          if (committed != STUCK_OFFSET) {
            throw seen(
                    "Offset %d is the first unfinished one, and the committed offset is %d.",
                    STUCK_OFFSET, committed)
                .expected("%d: everything before it is finished.", STUCK_OFFSET)
                .why(
                    committed > STUCK_OFFSET
                        ? "A commit covers every earlier offset. A crash now would lose the unfinished updates."
                        : "A restart would repeat finished work. A commit names the next record to read.")
                .lookAt("Step 2: which offset you commit for each partition.");
          }
        });

    run.behaviour(
        "pauses a full partition, and keeps polling",
        () -> {
          if (program.clients().polled() > MAX_POLLED) {
            throw seen(
                    "With the courier stuck, the program took in %d records of one partition.",
                    program.clients().polled())
                .expected("MAX_JOBS, and at most one poll more.")
                .why(
                    "Polling is much faster than the work, so without backpressure the topic ends up in the heap.")
                .lookAt("Step 3: when you pause.");
          }
          if (!program.beforeItIsIdle(() -> program.is(Activity.POLLING))) {
            throw seen("With a full backlog, the program stopped polling.")
                .expected("It pauses the partition, and keeps polling.")
                .why(
                    "After max.poll.interval.ms the member is removed from its group. Until then, its other partitions are not read.")
                .lookAt("Step 3: nothing here may wait. " + program.whereItIs());
          }
        });

    run.behaviour(
        "resumes the partition, and processes the backlog",
        () -> {
          courier.waiting().forEach(call -> call.answer("sent"));
          program.await(
              "resume the partition, and commit all of its updates",
              () -> committed(group, topic) == updates.size());
          List<Update> delivered =
              courier.calls().stream()
                  .map(call -> new Update(call.request().get(0), call.request().get(1)))
                  .filter(update -> update.parcel().equals(stuck.parcel()))
                  .toList();
          if (!delivered.equals(slow)) {
            throw seen(
                    "A parcel has %d updates. The courier got %d, and they were not in their order.",
                    slow.size(), delivered.size())
                .expected("Each of them once, oldest first.")
                .why("Order must also hold from one poll to the next.")
                .lookAt("Step 2: forget a key only if no later job of it is waiting.");
          }
        });

    Workload workload =
        Workload.consuming(
                TOPIC, "update", item -> Bytes.of(item.key()), item -> Bytes.of(item.token()))
            .calling("sent", "sent");
    drills(run, workload)
        .under(
            STOP,
            KILL,
            SERVICE_FAILS,
            OUTAGE,
            HANG,
            COMMIT_REFUSED,
            NULL_VALUE,
            PAUSE,
            MEMBER_JOINS,
            MEMBER_LEAVES)
        .require(
            "every update is sent, in order for each parcel",
            noneLost(
                2,
                Map.of(
                    Cause.TIMEOUT_TAKEN_FOR_SUCCESS, "Step 1: what completes a job.",
                    Cause.FAILURE_HIDDEN, UNFINISHED,
                    Cause.COMMITTED_AFTER_FAILURE, UNFINISHED)),
            inOrderForEachKey(
                "Step 1: what each job waits for. Step 2: when a key leaves lastByKey."),
            noneDoubled(
                    "Finished work that is not committed is done again after each deployment.",
                    "Step 2: commit all that is finished, in every partition.")
                .onlyUnder(STOP),
            keepsRunningAfter(
                "Steps 1 to 3: what they throw.",
                COMMIT_REFUSED,
                NULL_VALUE,
                PAUSE,
                MEMBER_JOINS,
                MEMBER_LEAVES));
  }

  private static List<Update> updates(Run run, String parcel, int count) {
    return Stream.generate(() -> new Update(parcel, run.word())).limit(count).toList();
  }

  private static List<RecordMetadata> send(ScratchTopic topic, List<Update> updates) {
    return topic.send(
        updates.stream()
            .map(update -> topic.record(0, Bytes.of(update.parcel()), Bytes.of(update.text())))
            .toList());
  }

  private static long committed(ScratchGroup group, ScratchTopic topic) {
    return group.committed(topic).getOrDefault(topic.partitions().get(0), 0L);
  }
}
