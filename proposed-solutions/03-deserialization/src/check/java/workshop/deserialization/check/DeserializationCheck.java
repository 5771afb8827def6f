package workshop.deserialization.check;

import static java.time.temporal.ChronoUnit.MINUTES;
import static workshop.checks.drills.Drills.drills;
import static workshop.checks.drills.Event.NULL_VALUE;
import static workshop.checks.drills.Event.SERVICE_FAILS;
import static workshop.checks.drills.Event.UNREADABLE;
import static workshop.checks.drills.Invariants.keepsRunningAfter;
import static workshop.checks.drills.Invariants.noneLost;
import static workshop.checks.harness.Failure.seen;

import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Map;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.jspecify.annotations.Nullable;
import workshop.checks.drills.Cause;
import workshop.checks.fixtures.Bytes;
import workshop.checks.fixtures.Consuming;
import workshop.checks.fixtures.Users;
import workshop.checks.harness.Check;
import workshop.checks.harness.Demo;
import workshop.checks.harness.Program;
import workshop.checks.harness.Run;
import workshop.checks.harness.ScratchTopic;
import workshop.support.TopicSpec;
import workshop.support.User;

public final class DeserializationCheck implements Check {
  private static final TopicSpec TOPIC = Check.topic("kafka-exercise-consumer-1");

  private static final String CAUSED_BY = "Caused by: ";

  @Override
  public void demonstrate(Demo demo) {
    demo.generate("deserialization", 8);
    demo.showLines(8);
  }

  @Override
  public void judge(Run run) {
    ScratchTopic topic = run.topic(TOPIC);
    User user = Users.random(run);
    Program program =
        run.program()
            .explain(
                "Java 8 date/time type",
                "Jackson does not support java.time until it is given a module for it.",
                "Step 1: the mapper's modules.")
            .explain(
                "UnrecognizedPropertyException",
                "Producers add fields. A consumer that rejects them stops on that day, and again"
                    + " at the same record after each restart.",
                "Step 1: what the mapper does with unknown fields.")
            .explain(
                "NullPointerException",
                "A deleted user is a record whose value is null. It skips your deserializer and"
                    + " reaches your poll loop as it is.",
                "Step 3: what record.value() can be.");

    run.behaviour(
        "prints a user's key and names",
        () -> {
          program.start();
          deliver(program, topic, user.id(), Users.json(user));
          if (!prints(program, user.id(), user.firstName(), user.lastName())) {
            throw seen(
                    "No line has the key %d with %s %s.",
                    user.id(), user.firstName(), user.lastName())
                .expected("One line for each record, with its key and the user's fields.")
                .why("The record has been consumed, so whatever was not handled now is missed.")
                .lookAt("What step 2 returns, and what step 3 prints.");
          }
        });

    run.behaviour(
        "keeps the date's time-zone offset",
        () -> {
          String offset = user.dateOfBirth().getOffset().getId();
          int year = user.dateOfBirth().getYear();
          if (!program.output().hasLine(user.id(), year, offset)
              && !program.output().hasLine(user.id(), year, offset.replace(":", ""))) {
            OffsetDateTime inUtc = user.dateOfBirth().withOffsetSameInstant(ZoneOffset.UTC);
            if (!program.output().hasLine(user.id(), inUtc.toLocalTime().truncatedTo(MINUTES))) {
              throw seen(
                      "The date of birth is %s, and no line has its %s.",
                      user.dateOfBirth(), offset)
                  .expected(
                      "The whole date, with its time-zone offset. That is not the record's offset.")
                  .why("Without its time-zone offset, a date and time is ambiguous.")
                  .lookAt("Step 3: how you print the date of birth.");
            }
            throw seen(
                    "The user was born at %s, and the line does not show %s.",
                    user.dateOfBirth(), offset)
                .expected("The date of birth, with the time-zone offset that it was written with.")
                .why("Jackson shifts dates to UTC by default, which can move a birthday by a day.")
                .lookAt("Step 1: the mapper's features. Step 3: what you print.");
          }
        });

    run.behaviour(
        "reads names that are not ASCII",
        () -> {
          User other = Users.named(run, "Zoë" + run.word(), "佐藤" + run.word());
          deliver(program, topic, other.id(), Users.json(other));
          if (!prints(program, other.id(), other.firstName(), other.lastName())) {
            throw seen("A name that starts with \"Zoë\" came out garbled.")
                .expected("The value is read as UTF-8.")
                .why(
                    "The platform's character set differs by machine. In this check it is not UTF-8.")
                .lookAt("Step 2: any place where bytes become a String.");
          }
        });

    run.behaviour(
        "ignores fields that it does not know",
        () -> {
          User other = Users.random(run);
          String extra = "{\"" + run.word() + "\":[1,2],";
          deliver(program, topic, other.id(), extra + Users.json(other).substring(1));
          if (!prints(program, other.id(), other.firstName())) {
            throw seen("A user with one more field was not printed.")
                .expected("The same line as without that field.")
                .why("Producers add fields, and cannot wait for every consumer to be updated.")
                .lookAt("Step 1: what the mapper does with unknown fields.");
          }
        });

    run.behaviour(
        "prints a deleted user as null",
        () -> {
          long id = Users.random(run).id();
          deliver(program, topic, id, null);
          if (!prints(program, id, "null")) {
            throw seen("A record with the key %d and a null value was polled, and not printed.", id)
                .expected("A line with the key and null.")
                .why(
                    "A null value means that the user was deleted. Skip it, and your copy keeps them.")
                .lookAt("Step 3: the case of a null value.");
          }
        });

    run.behaviour(
        "throws when a value is not a user",
        () -> {
          if (!refuses(run, program, topic, "<" + run.word() + ">")) {
            throw seen("A value that is not JSON came through the deserializer with no exception.")
                .expected("A SerializationException.")
                .why("Returning null makes a damaged record look like a deleted user.")
                .lookAt("Step 2: the catch block.");
          }
        });

    drills(run, Users.workload(TOPIC).unreadableAs("null"))
        .under(SERVICE_FAILS, NULL_VALUE, UNREADABLE)
        .require(
            "no user is committed before it is printed",
            noneLost(
                3,
                Map.of(
                    Cause.SKIPPED_UNREADABLE,
                    "Step 2: that value is the JSON text null, which is not a tombstone. What does Jackson return for it?")),
            keepsRunningAfter("Steps 2 and 3: a null value.", NULL_VALUE));
  }

  /** False if the deserializer lets the value pass. To throw the wrong exception is a failure. */
  private static boolean refuses(Run run, Program program, ScratchTopic topic, String value) {
    program.mayThrow();
    RecordMetadata damaged = send(topic, Users.random(run).id(), value);
    program.await(
        "poll the topic's records",
        () ->
            program.clients().polledUpTo(damaged)
                || program.output().hasLine("DeserializationException"));
    if (program.clients().polledUpTo(damaged)) {
      return false;
    }
    // Kafka wraps whatever a deserializer throws.
    if (program.beforeItIsIdle(() -> program.output().hasLine(CAUSED_BY))) {
      String thrown = program.output().linesWith(CAUSED_BY).get(0).split(": ", -1)[1];
      // A class of the program's own may well extend the right one.
      if (!thrown.endsWith(".SerializationException") && !thrown.startsWith(run.programPackage())) {
        throw seen("For a value that is not a user, the deserializer threw %s.", thrown)
            .expected("Kafka's SerializationException.")
            .why("Callers of a deserializer catch that type, to tell bad data from a bug.")
            .lookAt("Step 2: what you throw.");
      }
    }
    return true;
  }

  private static RecordMetadata send(ScratchTopic topic, long id, @Nullable String json) {
    return topic.send(null, Bytes.ofLong(id), json == null ? null : Bytes.of(json));
  }

  private static void deliver(Program program, ScratchTopic topic, long id, @Nullable String json) {
    Consuming.awaitPolled(program, send(topic, id, json));
  }

  private static boolean prints(Program program, Object... parts) {
    return program.beforeItIsIdle(() -> program.output().hasLine(parts));
  }
}
