package workshop.serialization.check;

import static workshop.checks.drills.Drills.drills;
import static workshop.checks.drills.Event.ANSWER_LOST;
import static workshop.checks.drills.Event.HANG;
import static workshop.checks.drills.Event.SEND_REFUSED;
import static workshop.checks.drills.Event.SEND_THROWS;
import static workshop.checks.drills.Invariants.noneDoubled;
import static workshop.checks.drills.Invariants.statusZeroMeansStored;
import static workshop.checks.harness.Failure.seen;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.protocol.ApiKeys;
import workshop.checks.drills.Workload;
import workshop.checks.fixtures.Bytes;
import workshop.checks.fixtures.Producing;
import workshop.checks.fixtures.Users;
import workshop.checks.harness.BrokerProxy;
import workshop.checks.harness.Check;
import workshop.checks.harness.Demo;
import workshop.checks.harness.Program;
import workshop.checks.harness.Run;
import workshop.checks.harness.ScratchTopic;
import workshop.support.TopicSpec;
import workshop.support.User;

public final class SerializationCheck implements Check {
  private static final TopicSpec TOPIC = Check.topic("kafka-exercise-producer-2");
  private static final ObjectMapper JSON = new ObjectMapper();

  /** The users that the stub lists. */
  private static final List<User> USERS =
      List.of(
          new User(1, "Ada", "Byron", OffsetDateTime.parse("1998-06-19T15:00:00+02:00")),
          new User(2, "Zoë", "Müller", OffsetDateTime.parse("1985-11-02T08:30:00-05:00")),
          new User(3, "美咲", "佐藤", OffsetDateTime.parse("2001-03-27T23:45:00+09:00")),
          new User(4, "Ravi", "Iyer", OffsetDateTime.parse("1979-08-14T06:15:00+05:30")));

  @Override
  public void demonstrate(Demo demo) {
    demo.showToTheEnd();
  }

  @Override
  public void judge(Run run) {
    ScratchTopic topic = run.topic(TOPIC);
    BrokerProxy proxy = run.proxy();
    List<ConsumerRecord<byte[], byte[]>> records = new ArrayList<>();
    Program program =
        run.program()
            .through(proxy)
            .explain(
                "Java 8 date/time type",
                "Jackson does not support java.time until it is given a module for it.",
                "Step 2: the mapper's modules.")
            .explain(
                "NullPointerException",
                "A serializer is called for a tombstone too, with null.",
                "Step 3: the case of a null user.");

    run.behaviour(
        "ends only when its records are delivered",
        () -> {
          proxy.hold(ApiKeys.PRODUCE);
          program.start();
          Map<TopicPartition, Long> before = Producing.fillToRandomOffsets(run, topic);
          program.await("send a record", () -> program.clients().sent() > 0);
          Producing.waitsForDelivery(program, proxy, "Step 1: what follows the last send.");
          program.awaitExit();
          Producing.requireAcknowledgements(program, "");
          Producing.requireClosed(program, "Step 1: what happens to the producer at the end.");
          records.addAll(topic.recordsAfter(before));
        });

    run.behaviour(
        "keys each user by its id, as a long",
        () -> {
          for (User user : USERS) {
            if (recordsOf(user, records).isEmpty()) {
              throw seen(
                      "The keys in the topic are %s.",
                      records.stream()
                          .map(record -> Bytes.describe(record.key()))
                          .sorted()
                          .limit(3)
                          .toList())
                  .expected(
                      "One for user %d: %s.", user.id(), Bytes.describe(Bytes.ofLong(user.id())))
                  .why(
                      "To Kafka, other bytes are another key: it is ordered and compacted separately.")
                  .lookAt("Step 1: the key of each record, and its serializer.");
            }
          }
        });

    run.behaviour(
        "writes each user as UTF-8 JSON",
        () -> {
          for (User user : USERS) {
            JsonNode json = valueOf(user, records);
            if (!json.path("id").isIntegralNumber()
                || json.path("id").asLong() != user.id()
                || !json.path("firstName").asText().equals(user.firstName())
                || !json.path("lastName").asText().equals(user.lastName())) {
              throw seen(
                      "Read as UTF-8, user %d is %s.",
                      user.id(), Bytes.describe(recordsOf(user, records).get(0).value()))
                  .expected("%s", Users.json(user))
                  .why(
                      "Readers know only the agreed format. The platform's character set differs"
                          + " by machine, and in this check it is not UTF-8.")
                  .lookAt("Step 3: how the user becomes bytes.");
            }
          }
        });

    run.behaviour(
        "writes dates as text, with their time-zone offset",
        () -> {
          for (User user : USERS) {
            JsonNode date = valueOf(user, records).path("dateOfBirth");
            if (!isSame(user.dateOfBirth(), date.asText())) {
              throw seen("The date of birth of user %d is written as %s.", user.id(), date)
                  .expected("ISO 8601 text for %s.", user.dateOfBirth())
                  .why("A number, or a date shifted to UTC, has lost its time-zone offset.")
                  .lookAt("Step 2: the mapper's features.");
            }
          }
        });

    run.behaviour(
        "deletes the last user with a tombstone",
        () -> {
          User deleted = USERS.getLast();
          records.stream()
              .filter(record -> record.value() == null)
              .forEach(tombstone -> requireKeyOf(deleted, tombstone));
          List<ConsumerRecord<byte[], byte[]>> last = recordsOf(deleted, records);
          byte[] value = last.getLast().value();
          if (value != null) {
            throw seen("The last record for user 4 has %s as its value.", Bytes.describe(value))
                .expected("A null value: no bytes at all.")
                .why(
                    "Only a null value deletes a key. With anything else, compaction keeps it forever.")
                .lookAt("Step 3: what a null user becomes. Step 1: the last record.");
          }
          if (records.size() != USERS.size() + 1) {
            throw seen("The topic holds %d records.", records.size())
                .expected("Four users and one tombstone.")
                .why("Each record is an update, or a deletion, to every reader.")
                .lookAt("Step 1: what is inside the loop.");
          }
        });

    run.behaviour(
        "prints each record's partition and offset",
        () -> records.forEach(record -> requirePrinted(program, record)));

    List<String> markers = new ArrayList<>(USERS.stream().map(User::firstName).toList());
    markers.add(Workload.TOMBSTONE);
    drills(run, Workload.producing(TOPIC, "record", markers))
        .under(SEND_REFUSED, SEND_THROWS, ANSWER_LOST, HANG)
        .require(
            "status 0 means that each record is stored once",
            statusZeroMeansStored("Step 1: what you do with the result of each send."),
            noneDoubled(Producing.WHY_DOUBLED, "Step 1: retries of your own, or idempotence."));
  }

  private static void requireKeyOf(User deleted, ConsumerRecord<byte[], byte[]> tombstone) {
    byte[] key = Bytes.ofLong(deleted.id());
    if (!Arrays.equals(tombstone.key(), key)) {
      throw seen(
              "The tombstone has %s.",
              tombstone.key() == null ? "no key" : "the key " + Bytes.describe(tombstone.key()))
          .expected("The key of user %d: %s.", deleted.id(), Bytes.describe(key))
          .why("A tombstone's key is all that says which user is deleted.")
          .lookAt(
              "Step 1: the last record's key, and which of ProducerRecord's constructors you call.");
    }
  }

  private static void requirePrinted(Program program, ConsumerRecord<byte[], byte[]> record) {
    if (!program.output().hasPassage(record.partition(), record.offset())) {
      throw seen(
              "A record was stored in partition %d at offset %d, and that was not printed.",
              record.partition(), record.offset())
          .expected("The partition and offset of all five records.")
          .why("The acknowledgement is the only proof that a record is stored.")
          .lookAt("Step 1: what you do with the result of each send.");
    }
  }

  private static List<ConsumerRecord<byte[], byte[]>> recordsOf(
      User user, List<ConsumerRecord<byte[], byte[]>> records) {
    return records.stream()
        .filter(record -> Arrays.equals(record.key(), Bytes.ofLong(user.id())))
        .toList();
  }

  private static JsonNode valueOf(User user, List<ConsumerRecord<byte[], byte[]>> records) {
    try {
      return JSON.readTree(Bytes.text(recordsOf(user, records).get(0).value()));
    } catch (IOException notJson) {
      return JSON.missingNode();
    }
  }

  private static boolean isSame(OffsetDateTime date, String text) {
    try {
      return OffsetDateTime.parse(text).equals(date);
    } catch (DateTimeParseException e) {
      return false;
    }
  }
}
