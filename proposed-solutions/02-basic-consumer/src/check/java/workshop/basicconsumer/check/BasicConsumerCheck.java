package workshop.basicconsumer.check;

import static workshop.checks.drills.Drills.drills;
import static workshop.checks.drills.Event.COMMIT_REFUSED;
import static workshop.checks.drills.Event.KILL;
import static workshop.checks.drills.Event.SERVICE_FAILS;
import static workshop.checks.drills.Event.STOP;
import static workshop.checks.drills.Invariants.noneLost;
import static workshop.checks.harness.Failure.seen;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.protocol.ApiKeys;
import workshop.checks.drills.Workload;
import workshop.checks.fixtures.Bytes;
import workshop.checks.fixtures.Consuming;
import workshop.checks.harness.BrokerProxy;
import workshop.checks.harness.Check;
import workshop.checks.harness.Demo;
import workshop.checks.harness.Program;
import workshop.checks.harness.Run;
import workshop.checks.harness.ScratchGroup;
import workshop.checks.harness.ScratchTopic;
import workshop.support.TopicSpec;

public final class BasicConsumerCheck implements Check {
  private static final TopicSpec TOPIC = Check.topic("test-topic");

  /** Longer than the stub's poll timeout, so that at least one poll comes back empty. */
  private static final Duration QUIET_PERIOD = Duration.ofMillis(250);

  private record Message(int key, String value, RecordMetadata place) {}

  @Override
  public void demonstrate(Demo demo) {
    demo.showLines(3);
  }

  @Override
  public void judge(Run run) {
    ScratchTopic topic = run.topic(TOPIC);
    ScratchGroup group = run.group("test-consumer-group");
    TopicPartition partition = topic.partitions().get(0);
    BrokerProxy proxy = run.proxy();
    List<Message> messages = new ArrayList<>();
    for (int i = 0; i < 6; i++) {
      messages.add(send(run, topic, i % 3));
    }
    Program program =
        run.program()
            .through(proxy)
            .explain(
                "InvalidGroupIdException",
                "Subscribing and committing need a group id.",
                "Step 1: the group's id.")
            .explain(
                "is not subscribed",
                "A consumer reads nothing until it is told which topics.",
                "Step 2: what comes before the loop.")
            .explain(
                "Size of data received",
                "Kafka stores only bytes, so a consumer must read them as the producer wrote them.",
                "Step 2: the key's deserializer.");

    run.behaviour(
        "joins its group",
        () -> {
          proxy.hold(ApiKeys.FETCH);
          program.start().await("create a consumer", () -> !program.clients().groups().isEmpty());
          program.await(
              "fetch from the topic", () -> proxy.isHolding(ApiKeys.FETCH) || program.hasEnded());
          String joined = program.clients().groups().get(0);
          if (!joined.equals(group.name())) {
            throw seen("The consumer's group.id is %s.", joined)
                .expected(
                    "The group that configure() is given, which in this check is %s.", group.name())
                .why(
                    "Offsets are kept by group. Under another name, a restart has no committed offsets.")
                .lookAt("Step 1: the group's id.");
          }
          if (proxy.isHolding(ApiKeys.FETCH)) {
            program.requireSubscribed();
          }
        });

    run.behaviour(
        "keeps polling while nothing arrives",
        () -> {
          program.outlasts(QUIET_PERIOD);
          proxy.release(ApiKeys.FETCH);
          // Even a consumer that starts at the end gets a record that is sent after it began.
          messages.add(send(run, topic, partition.partition()));
          BooleanSupplier polled = () -> program.clients().firstPolled(partition).isPresent();
          program.await(
              "poll the topic's records", () -> polled.getAsBoolean() || program.hasEnded());
          if (!polled.getAsBoolean()) {
            throw seen("A poll returned no records, and the program ended.")
                .expected("It polls until it is stopped.")
                .why(
                    "An empty poll does not mean the end of the topic. It happens while joining,"
                        + " on a slow network, and whenever producers pause.")
                .lookAt("Step 2: the loop and its condition.");
          }
        });

    run.behaviour(
        "starts at the earliest offset",
        () -> {
          if (program.clients().firstPolled(partition).orElseThrow() > 0) {
            throw seen("The consumer skipped the records that were in the topic before it started.")
                .expected("A new group reads from offset 0.")
                .why("By default a new group starts at the end, and never sees what came before.")
                .lookAt("Step 1: the setting that says where a group with no offsets begins.");
          }
        });

    run.behaviour("prints each key and value", () -> requirePrinted(program, messages));

    run.behaviour(
        "leaves its group when it is stopped",
        () -> {
          program.stop();
          Consuming.requireLeft(program, group, "Step 2: what happens when the loop ends.");
        });

    run.behaviour(
        "resumes where it stopped",
        () -> {
          Consuming.requireAllCommitted(
              group, topic, "Step 2: your commits, and the last of them.");
          List<Message> later =
              List.of(send(run, topic, 0), send(run, topic, 1), send(run, topic, 2));
          requirePrinted(program.start(), later);
          if (messages.stream().anyMatch(old -> program.output().hasLine(old.value()))) {
            throw seen("After a restart, the program printed old records again.")
                .expected("Only the records that came after its last commit.")
                .why("Each restart would repeat the work of the whole topic.")
                .lookAt("Step 2: anything that moves the position, such as a seek.");
          }
        });

    run.behaviour(
        "commits each batch while it runs",
        () -> {
          Message message = send(run, topic, 0);
          requirePrinted(program, List.of(message));
          Consuming.requireCommittedMeanwhile(program, group, topic, message.place());
        });

    run.behaviour(
        "reads everything again as another group",
        () -> requirePrinted(program.start(run.word()), messages));

    Workload workload =
        Workload.consuming(
            TOPIC, "record", item -> Bytes.ofInt(item.index()), item -> Bytes.of(item.token()));
    drills(run, workload)
        .under(STOP, KILL, SERVICE_FAILS, COMMIT_REFUSED)
        .require("no record is committed before it is printed", noneLost(2));
  }

  private static Message send(Run run, ScratchTopic topic, int partition) {
    int key = run.random().nextInt(100_000, 1_000_000);
    String value = run.word();
    return new Message(key, value, topic.send(partition, Bytes.ofInt(key), Bytes.of(value)));
  }

  private static void requirePrinted(Program program, List<Message> messages) {
    for (Message message : messages) {
      Consuming.awaitPolled(program, message.place());
      if (!program.beforeItIsIdle(() -> program.output().hasLine(message.key(), message.value()))) {
        throw seen(
                "A poll returned key %d with value %s, and no line has both.",
                message.key(), message.value())
            .expected("A line for each record, with its key and its value.")
            .why(
                "A poll returns each record only once. A record that you do not handle then is lost.")
            .lookAt("Step 2: the deserializers, and what you do with each poll's records.");
      }
    }
  }
}
