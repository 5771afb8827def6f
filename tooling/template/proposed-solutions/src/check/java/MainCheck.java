package workshop.exercises.{{package}}.check;

import static workshop.checks.drills.Drills.drills;
import static workshop.checks.drills.Event.COMMIT_REFUSED;
import static workshop.checks.drills.Event.KILL;
import static workshop.checks.drills.Event.NULL_VALUE;
import static workshop.checks.drills.Event.SERVICE_FAILS;
import static workshop.checks.drills.Event.STOP;
import static workshop.checks.drills.Invariants.noneLost;
import static workshop.checks.harness.Failure.seen;

import workshop.checks.drills.Workload;
import workshop.checks.fixtures.Bytes;
import workshop.checks.fixtures.Consuming;
import workshop.checks.harness.Check;
import workshop.checks.harness.Demo;
import workshop.checks.harness.Program;
import workshop.checks.harness.Run;
import workshop.checks.harness.ScratchGroup;
import workshop.checks.harness.ScratchTopic;
import workshop.support.TopicSpec;

public final class MainCheck implements Check {
  private static final String NAME = "{{name}}";
  private static final TopicSpec TOPIC = Check.topic(NAME);

  @Override
  public void demonstrate(Demo demo) {
    demo.run().topic(TOPIC).send(0, null, Bytes.of("hello"));
    demo.showLines(1);
  }

  @Override
  public void judge(Run run) {
    ScratchTopic topic = run.topic(TOPIC);
    ScratchGroup group = run.group(NAME);
    // A random word, so that a program cannot pass by printing the expected text.
    String value = run.word();
    var sent = topic.send(0, null, Bytes.of(value));
    Program program = run.program();

    run.behaviour(
        "prints the records that are in the topic",
        () -> {
          program.start();
          if (!program.eventually(() -> program.output().hasLine(value))) {
            throw seen("The topic has the value %s, and no line shows it.", value)
                .expected("A line for each record, with its value.")
                .why("By default a new group starts at the end, and skips what came before.")
                .lookAt("Step 1: where a new group starts. Step 2: what you print.");
          }
        });

    run.behaviour(
        "commits each batch while it runs",
        () -> Consuming.requireCommittedMeanwhile(program, group, topic, sent));

    run.behaviour(
        "leaves its group when it is stopped",
        () -> {
          program.stop();
          Consuming.requireLeft(program, group, "Step 2: what happens when the loop ends.");
        });

    Workload workload =
        Workload.consuming(
            TOPIC, "record", item -> Bytes.of(item.key()), item -> Bytes.of(item.token()));
    drills(run, workload)
        .under(STOP, KILL, SERVICE_FAILS, COMMIT_REFUSED, NULL_VALUE)
        .require("no record is committed before it is printed", noneLost(2));
  }
}
