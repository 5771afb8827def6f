package workshop.keysandordering.check;

import static workshop.checks.drills.Drills.drills;
import static workshop.checks.drills.Event.ANSWER_LOST;
import static workshop.checks.drills.Event.HANG;
import static workshop.checks.drills.Event.SEND_REFUSED;
import static workshop.checks.drills.Event.SEND_THROWS;
import static workshop.checks.drills.Invariants.inOrderForEachKey;
import static workshop.checks.drills.Invariants.noneDoubled;
import static workshop.checks.drills.Invariants.statusZeroMeansStored;
import static workshop.checks.harness.Failure.seen;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import workshop.checks.drills.Workload;
import workshop.checks.fixtures.Bytes;
import workshop.checks.fixtures.Producing;
import workshop.checks.harness.Check;
import workshop.checks.harness.Demo;
import workshop.checks.harness.Program;
import workshop.checks.harness.Run;
import workshop.checks.harness.ScratchTopic;
import workshop.support.TopicSpec;

public final class KeysAndOrderingCheck implements Check {
  private static final TopicSpec TOPIC = Check.topic("account-events");
  private static final List<String> TYPES = List.of("opened", "deposited", "withdrew");

  /** With this many, the account as key exceeds the limit less than once in 10^8 runs. */
  private static final int ACCOUNTS = 150;

  private static final int MAX_PERCENT_IN_A_PARTITION = 40;

  /** The trace id "-" stands for none. */
  private record Event(String id, String account, String country, String type, String traceId) {
    String line() {
      return String.join(",", id, account, country, type, "100", traceId);
    }
  }

  private record Stored(Event event, ConsumerRecord<byte[], byte[]> record) {}

  @Override
  public void demonstrate(Demo demo) {
    demo.showToTheEnd();
  }

  @Override
  public void judge(Run run) {
    ScratchTopic topic = run.topic(TOPIC);
    List<Event> events = events(run);
    String lines = events.stream().map(Event::line).collect(Collectors.joining("\n"));
    Program program =
        run.program()
            .calling(run.collaborator(call -> call.answer(lines)))
            .explain(
                "NullPointerException",
                "An event that the bank itself caused has no trace id.",
                "Step 2: the case of a null trace id.");
    List<Stored> stored = new ArrayList<>();

    run.behaviour(
        "stores every event once",
        () -> {
          program.start().awaitExit();
          Producing.requireOneProducer(program);
          Producing.requireAcknowledgements(program, "");
          Producing.requireClosed(program, "Step 3: what follows the last send.");
          stored.addAll(find(events, topic.records()));
        });
    run.behaviour("keeps each account's events in order", () -> requireOrder(stored));
    run.behaviour("has no hot partition", () -> requireSpread(stored));
    run.behaviour(
        "puts the type and the trace id in headers",
        () -> {
          for (Stored one : stored) {
            String traceId = one.event().traceId();
            requireHeader(one, "type", List.of(one.event().type()));
            requireHeader(one, "trace-id", traceId.equals("-") ? List.of() : List.of(traceId));
          }
        });

    Workload workload =
        Workload.producing(TOPIC, "event", 6)
            .readingLines(
                6, item -> new Event(item.token(), item.key(), "DE", "opened", "-").line());
    drills(run, workload)
        .under(SEND_REFUSED, SEND_THROWS, ANSWER_LOST, HANG)
        .require(
            "status 0 means that each event is stored once, in order",
            statusZeroMeansStored("Step 3: what you do with the result of each send."),
            noneDoubled(Producing.WHY_DOUBLED, "Step 3: retries of your own, or idempotence."),
            inOrderForEachKey("Step 3: retries of your own, or idempotence."));
  }

  /** Every account is opened, then each deposits, then each withdraws. Four in five are German. */
  private static List<Event> events(Run run) {
    List<String> accounts = Stream.generate(run::word).limit(ACCOUNTS).toList();
    List<Event> events = new ArrayList<>();
    for (String type : TYPES) {
      for (int i = 0; i < ACCOUNTS; i++) {
        String traceId = events.size() % 7 == 3 ? "-" : run.word();
        events.add(new Event(run.word(), accounts.get(i), i % 5 == 0 ? "FR" : "DE", type, traceId));
      }
    }
    return events;
  }

  /** In the order in which the events happened. */
  private static List<Stored> find(
      List<Event> events, List<ConsumerRecord<byte[], byte[]>> records) {
    List<String> values = records.stream().map(record -> Bytes.text(record.value())).toList();
    List<Stored> stored = new ArrayList<>();
    for (Event event : events) {
      int[] at =
          IntStream.range(0, values.size())
              .filter(i -> values.get(i).contains(event.id()))
              .toArray();
      if (at.length != 1) {
        throw seen("The event %s is in the topic %d times.", event.id(), at.length)
            .expected("Each of the %d events once.", events.size())
            .why("A balance is the sum of its events: one more or less, and it stays wrong.")
            .lookAt("Step 3: the loop over the records.");
      }
      stored.add(new Stored(event, records.get(at[0])));
    }
    return stored;
  }

  private static void requireOrder(List<Stored> stored) {
    Map<String, Stored> latest = new HashMap<>();
    for (Stored next : stored) {
      if (next.record().key() == null) {
        throw seen("A record has no key.")
            .expected("A key on every record.")
            .why(
                "The sticky partitioner sends records with no key to one partition for a while, then to another. Their order holds in a small test, and breaks under load.")
            .lookAt("Step 1: what you return.");
      }
      Stored previous = latest.put(next.event().account(), next);
      if (previous != null) {
        requireAfter(previous, next);
      }
    }
  }

  private static void requireAfter(Stored first, Stored second) {
    String description =
        "The account %s %s, then %s."
            .formatted(first.event().account(), first.event().type(), second.event().type());
    if (first.record().partition() != second.record().partition()) {
      throw seen(
              "%s The first event is in partition %d, with the key \"%s\", and the second in partition %d, with \"%s\".",
              description,
              first.record().partition(),
              Bytes.text(first.record().key()),
              second.record().partition(),
              Bytes.text(second.record().key()))
          .expected("All of an account's events in one partition.")
          .why(
              "Partitions are read independently, so a consumer can read a withdrawal before the deposit that covers it.")
          .lookAt("Step 1: what do all the events of one account have in common?");
    }
    if (first.record().offset() > second.record().offset()) {
      throw seen("%s Their partition has them in the opposite order.", description)
          .expected("The order in which they happened.")
          .why("A partition keeps the order of the calls to send(), not that of the events.")
          .lookAt("Step 3: the order of your calls, and whether several threads make them.");
    }
  }

  private static void requireSpread(List<Stored> stored) {
    var sizes =
        stored.stream()
            .collect(Collectors.groupingBy(one -> one.record().partition(), Collectors.counting()));
    var fullest = Collections.max(sizes.entrySet(), Map.Entry.comparingByValue());
    long percent = 100 * fullest.getValue() / stored.size();
    if (percent > MAX_PERCENT_IN_A_PARTITION) {
      throw seen("Partition %d holds %d%% of the events.", fullest.getKey(), percent)
          .expected(
              "None of the %d holds over %d%%.", TOPIC.partitions(), MAX_PERCENT_IN_A_PARTITION)
          .why(
              "This is a hot partition. Only one consumer of a group reads it. It falls behind while the others are idle, and adding more does not help.")
          .lookAt(
              "Step 1: how many values your key has, and how frequent the most frequent one is.");
    }
  }

  private static void requireHeader(Stored stored, String name, List<String> expected) {
    List<String> values = new ArrayList<>();
    stored
        .record()
        .headers()
        .headers(name)
        .forEach(header -> values.add(Bytes.describe(header.value())));
    List<String> wanted = expected.stream().map(Bytes::of).map(Bytes::describe).toList();
    if (!values.equals(wanted)) {
      throw seen("The event %s has %s.", stored.event().id(), describe(name, values))
          .expected("It has %s.", describe(name, wanted))
          .why(
              "Routers and tracers use a header's exact name and bytes, and never parse the value.")
          .lookAt("Step 2: the names, and when you add each.");
    }
  }

  private static String describe(String header, List<String> values) {
    return values.isEmpty()
        ? "no " + header + " header"
        : "a " + header + " header with " + String.join(", and one with ", values);
  }
}
