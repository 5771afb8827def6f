package workshop.streams.check;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;
import workshop.checks.drills.Invariant.Violation;
import workshop.checks.drills.Invariants;
import workshop.checks.drills.Item;
import workshop.checks.drills.Outcome;
import workshop.checks.drills.Workload;
import workshop.checks.fixtures.Bytes;
import workshop.checks.fixtures.Users;
import workshop.checks.harness.Failure;
import workshop.checks.harness.Run;
import workshop.checks.harness.ScratchTopic;
import workshop.support.User;

/** The users and purchases that a check has sent, and so the totals that it expects. */
final class ExpectedSpending {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final long CENTS_IN_A_DRILL = 100;

  record Spending(String firstName, long cents) {}

  /** Null stands for no result, or a tombstone. */
  record Difference(long user, @Nullable Spending published, @Nullable Spending expected) {
    boolean isTooHigh() {
      return published != null && expected != null && published.cents() > expected.cents();
    }
  }

  private final Run run;
  private final ScratchTopic purchases;
  private final ScratchTopic users;
  private final ScratchTopic output;
  private final Map<Long, String> names = new HashMap<>();
  private final Map<Long, Long> totals = new HashMap<>();

  ExpectedSpending(Run run) {
    this.run = run;
    purchases = run.topic(StreamsCheck.PURCHASES);
    users = run.topic(StreamsCheck.USERS);
    output = run.topic(StreamsCheck.SPENDING);
  }

  List<ScratchTopic> inputs() {
    return List.of(purchases, users);
  }

  /** Adds the user, or renames them. */
  void name(long user) {
    String name = run.word();
    names.put(user, name);
    var born = OffsetDateTime.parse("1998-06-19T15:00:00+02:00");
    add(users, new User(user, name, run.word(), born));
  }

  private static void add(ScratchTopic users, User user) {
    users.send(null, Bytes.ofLong(user.id()), Bytes.of(Users.json(user)));
  }

  private static byte[] purchase(long user, long cents) {
    return Bytes.of(JSON.createObjectNode().put("userId", user).put("cents", cents).toString());
  }

  /** Each purchase is another user's. */
  static Workload workload() {
    return Workload.consuming(
            StreamsCheck.PURCHASES,
            "purchase",
            item -> Bytes.of(item.key()),
            item -> purchase(Long.parseLong(item.token()), CENTS_IN_A_DRILL))
        .with(
            StreamsCheck.USERS, (topic, items) -> items.forEach(item -> add(topic, Users.of(item))))
        .storingIn(StreamsCheck.SPENDING);
  }

  static Optional<Violation> noneAddedTwice(Outcome outcome) {
    List<Item> doubled =
        outcome.items(item ->
            outcome.stored().stream()
                .anyMatch(result -> item.isIn(result) && !result.contains(":" + CENTS_IN_A_DRILL)));
    Failure failure =
        Failure.seen(
                "%s, a total was published that is not the sum of its purchases.",
                outcome.situation())
            .expected("Each purchase is added once.")
            .why(
                "What is read again after a crash is added again, unless its first pass was aborted.")
            .lookAt("Step 1: the processing guarantee.");
    return Invariants.violation(failure, "DOUBLED", doubled);
  }

  void delete(long user) {
    names.remove(user);
    users.send(null, Bytes.ofLong(user), null);
  }

  /** Each of them gets a small refund in the first partition, and buys something in the others. */
  void buy(List<Long> buyers) {
    buy(buyers, true);
  }

  /** A total is then too high, and never too low, if any of these is added twice. */
  void buyWithNoRefund(List<Long> buyers) {
    buy(buyers, false);
  }

  private void buy(List<Long> buyers, boolean withRefund) {
    List<ProducerRecord<byte[], byte[]>> records = new ArrayList<>();
    for (long user : buyers) {
      for (int shop = 0; shop < purchases.partitions().size(); shop++) {
        long cents =
            withRefund && shop == 0
                ? -run.random().nextLong(1, 100)
                : run.random().nextLong(100, 10_000);
        totals.merge(user, cents, Long::sum);
        records.add(purchases.record(shop, Bytes.of("shop-" + shop), purchase(user, cents)));
      }
    }
    purchases.send(records);
  }

  /** Those of the users whose latest committed result is wrong. */
  List<Difference> differences(List<Long> among) {
    Map<ByteBuffer, @Nullable Spending> published = new HashMap<>();
    for (var record : output.committedRecords()) {
      if (record.key() != null) {
        published.put(ByteBuffer.wrap(record.key()), parse(record.value()));
      }
    }
    return among.stream()
        .map(id -> new Difference(id, published.get(ByteBuffer.wrap(Bytes.ofLong(id))), due(id)))
        .filter(each -> !Objects.equals(each.published(), each.expected()))
        .toList();
  }

  static String inWords(@Nullable Spending spending) {
    return spending == null
        ? "no result"
        : "the name \"" + spending.firstName() + "\" and a total of " + spending.cents();
  }

  private @Nullable Spending due(long user) {
    String name = names.get(user);
    return name == null ? null : new Spending(name, totals.getOrDefault(user, 0L));
  }

  private static @Nullable Spending parse(byte @Nullable [] value) {
    if (value == null) {
      return null;
    }
    try {
      JsonNode json = JSON.readTree(value);
      return new Spending(json.path("firstName").asText(), json.path("cents").asLong());
    } catch (IOException e) {
      throw Failure.seen("A result's value is %s.", Bytes.describe(value))
          .expected("A Spending, as JSON.")
          .why("Readers of the topic can only read the format that was agreed.")
          .lookAt("Step 3: the serdes in Produced.");
    }
  }
}
