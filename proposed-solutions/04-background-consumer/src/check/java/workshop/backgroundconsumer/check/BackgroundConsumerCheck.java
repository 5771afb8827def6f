package workshop.backgroundconsumer.check;

import static workshop.checks.drills.Drills.drills;
import static workshop.checks.drills.Event.COMMIT_REFUSED;
import static workshop.checks.drills.Event.KILL;
import static workshop.checks.drills.Event.SERVICE_FAILS;
import static workshop.checks.drills.Event.SLOW;
import static workshop.checks.drills.Event.STOP;
import static workshop.checks.drills.Event.UNREADABLE;
import static workshop.checks.drills.Invariants.failsLoudly;
import static workshop.checks.drills.Invariants.noneLost;
import static workshop.checks.drills.Invariants.stopsCleanly;
import static workshop.checks.harness.Failure.seen;

import java.time.Duration;
import java.util.List;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.protocol.ApiKeys;
import workshop.agent.Protocol.Activity;
import workshop.checks.fixtures.Bytes;
import workshop.checks.fixtures.Consuming;
import workshop.checks.fixtures.Users;
import workshop.checks.harness.BrokerProxy;
import workshop.checks.harness.Check;
import workshop.checks.harness.Demo;
import workshop.checks.harness.Program;
import workshop.checks.harness.Run;
import workshop.checks.harness.ScratchGroup;
import workshop.checks.harness.ScratchTopic;
import workshop.support.TopicSpec;
import workshop.support.User;

public final class BackgroundConsumerCheck implements Check {
  private static final TopicSpec TOPIC = Check.topic("kafka-exercise-consumer-1");

  /** Long enough for a JVM that does not wait for its consumer to be gone. */
  private static final Duration SLOW_LEAVE = Duration.ofMillis(150);

  private static final String NOT_THREAD_SAFE =
      "A consumer belongs to one thread. From any other, even close() throws, and nothing is committed.";

  private static final String WHERE_FAILURES_ARE_PASSED_ON =
      "Step 1: how a failure reaches ended. Step 2: what you catch. Step 3: whether stop() throws it.";

  /** How each of the two group protocols leaves. */
  private static final List<ApiKeys> LEAVE_REQUESTS =
      List.of(ApiKeys.LEAVE_GROUP, ApiKeys.CONSUMER_GROUP_HEARTBEAT);

  @Override
  public void demonstrate(Demo demo) {
    demo.showLines(9);
  }

  @Override
  public void judge(Run run) {
    ScratchTopic topic = run.topic(TOPIC);
    ScratchGroup group = run.group("background-consumer-group");
    BrokerProxy proxy = run.proxy();
    Program program =
        run.program()
            .through(proxy)
            .explain(
                "not safe for multi-threaded access",
                NOT_THREAD_SAFE,
                "Step 3: the one method that another thread may call.")
            .explain(
                "has already been closed",
                NOT_THREAD_SAFE,
                "Step 3: the one method that another thread may call.")
            .explain(
                "WakeupException",
                "This is how poll() passes on the request to stop. If you treat it as an error, it makes"
                    + " each shutdown look like a crash, and skips the last commit.",
                "Step 2: what surrounds the loop.");

    run.behaviour(
        "prints each user",
        () -> {
          program.start();
          for (int partition = 0; partition < 3; partition++) {
            requirePrinted(program, topic, partition, Users.random(run));
          }
        });

    run.behaviour(
        "leaves main free",
        () -> {
          if (!program.beforeItIsIdle(() -> program.output().hasLine("main is free"))) {
            throw seen("Records are being consumed, and main never printed \"main is free\".")
                .expected("start() returns immediately.")
                .why("The application cannot do its other work, or even set up its own shutdown.")
                .lookAt("Step 1: which thread runs the loop, and whether start() waits for it.");
          }
        });

    run.behaviour(
        "stops promptly, and closes its consumer first",
        () -> {
          LEAVE_REQUESTS.forEach(proxy::hold);
          program.requestStop();
          program.beforeItIsIdle(() -> LEAVE_REQUESTS.stream().anyMatch(proxy::isHolding));
          program.outlasts(SLOW_LEAVE);
          LEAVE_REQUESTS.forEach(proxy::release);
          program.stop(() -> requireStillConsuming(program));
          Consuming.requireLeft(
              program,
              group,
              "Step 2: is the consumer closed? Step 3: the JVM ends as soon as stop() returns.");
        });

    run.behaviour(
        "commits what it has handled",
        () ->
            Consuming.requireAllCommitted(
                group, topic, "Step 2: your commits, and the last of them."));

    run.behaviour(
        "commits each batch while it runs",
        () -> {
          RecordMetadata handled = requirePrinted(program.start(), topic, 0, Users.random(run));
          Consuming.requireCommittedMeanwhile(program, group, topic, handled);
        });

    run.behaviour(
        "ends with a non-zero status when the loop fails",
        () -> {
          program.mayThrow();
          topic.send(0, Bytes.of("not a long"), null);
          requireFailureStatus(program);
        });

    drills(run, Users.workload(TOPIC))
        .under(STOP, SLOW, KILL, SERVICE_FAILS, COMMIT_REFUSED, UNREADABLE)
        .require(
            "no user is lost, and no failure is silent",
            noneLost(2),
            failsLoudly(WHERE_FAILURES_ARE_PASSED_ON),
            stopsCleanly("Step 3: what stop() waits for."));
  }

  /** For a program that does not stop. If its consumer is closed, the loop is not to blame. */
  private static void requireStillConsuming(Program program) {
    if (program.clients().allClosed() && program.is(Activity.WAITING)) {
      throw seen("The loop ended and closed its consumer, and stop() went on waiting.")
          .expected("stop() returns once the loop has ended.")
          .why("The program hangs at every shutdown, until it is killed.")
          .lookAt("Step 1: what completes ended. " + program.whereItIs());
    }
  }

  private static void requireFailureStatus(Program program) {
    boolean ended = program.endsByItself();
    if (!ended || program.status() == 0) {
      throw seen(
              "At an unreadable record, poll threw an exception, and the program %s.",
              ended ? "ended with status 0" : "continued as if nothing had failed")
          .expected("The program ends, with a non-zero status.")
          .why(
              "An exception ends only its own thread. The application then looks healthy"
                  + " while it consumes nothing, and nobody restarts it.")
          .lookAt(WHERE_FAILURES_ARE_PASSED_ON);
    }
  }

  private static RecordMetadata requirePrinted(
      Program program, ScratchTopic topic, int partition, User user) {
    RecordMetadata sent = topic.send(List.of(Users.record(topic, partition, user))).get(0);
    Consuming.awaitPolled(program, sent);
    if (!program.beforeItIsIdle(() -> program.output().hasLine(user.id(), user.firstName()))) {
      throw seen("A poll returned user %d, who was not printed.", user.id())
          .expected("Each record goes to the handler.")
          .why(
              "A poll returns each record only once. A record that you do not handle then is lost.")
          .lookAt("Step 2: what you do with each poll's records.");
    }
    return sent;
  }
}
