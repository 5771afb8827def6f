package workshop.windows.check;

import static java.time.temporal.ChronoUnit.MINUTES;
import static workshop.checks.harness.Failure.seen;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.SerializationException;
import org.jspecify.annotations.Nullable;
import workshop.checks.fixtures.Bytes;
import workshop.checks.fixtures.Keys;
import workshop.checks.harness.Failure;
import workshop.checks.harness.Run;
import workshop.checks.harness.ScratchTopic;
import workshop.windows.given.Sale;
import workshop.windows.given.Takings;

/** The sales that a check has sent, and so the results that it expects. */
final class ExpectedTakings {
  static final Duration SIZE = Duration.ofMinutes(1);
  private static final Duration GRACE = Duration.ofSeconds(30);

  /** So a sale's time, its record's timestamp and the clock are an hour or more apart. */
  private static final Duration TO_ARRIVE = Duration.ofHours(1);

  private record Window(String shop, Instant start) {
    Instant end() {
      return start.plus(SIZE);
    }

    @Override
    public String toString() {
      return shop + "'s window from " + start;
    }
  }

  private final Run run;
  private final ScratchTopic input;
  private final ScratchTopic output;
  private final Instant start = Instant.now().minus(TO_ARRIVE.multipliedBy(3)).truncatedTo(MINUTES);
  private final Map<Integer, Instant> streamTimes = new HashMap<>();
  private final Map<Window, Long> totals = new LinkedHashMap<>();
  private Map<TopicPartition, Long> firstResults = Map.of();

  ExpectedTakings(Run run) {
    this.run = run;
    input = run.topic(WindowsCheck.SALES);
    output = run.topic(WindowsCheck.TAKINGS);
  }

  static byte[] sale(Instant time, long cents) {
    return Sale.SERDE.serializer().serialize("", new Sale(time, cents));
  }

  ScratchTopic input() {
    return input;
  }

  Instant start() {
    return start;
  }

  /** Each time is minutes:seconds after the start. */
  void sell(String shop, String... times) {
    for (String time : times) {
      add(shop, time, run.random().nextLong(100, 10_000));
    }
  }

  void refund(String shop, String time) {
    add(shop, time, -run.random().nextLong(1, 100));
  }

  void sendNull(String shop) {
    send(shop, null);
  }

  /** From now on, only new results count. */
  void forgetResults() {
    firstResults = output.endOffsets();
  }

  private void add(String shop, String minutesAndSeconds, long cents) {
    Instant time = start.plus(Duration.parse("PT" + minutesAndSeconds.replace(':', 'M') + "S"));
    streamTimes.merge(partitionOf(shop), time, (old, next) -> next.isAfter(old) ? next : old);
    Window window = new Window(shop, time.truncatedTo(MINUTES));
    if (!isClosed(window)) {
      totals.merge(window, cents, Long::sum);
    }
    send(shop, sale(time, cents));
  }

  private void send(String shop, byte @Nullable [] value) {
    long timestamp = streamTimeOf(shop).plus(TO_ARRIVE).toEpochMilli();
    input.send(
        List.of(
            new ProducerRecord<>(
                input.name(), partitionOf(shop), timestamp, Bytes.of(shop), value)));
  }

  /**
   * For a program that has caught up. The reason and the place are for a wrong or missing total.
   */
  void require(String situation, String why, String look) {
    Map<Window, List<Long>> published = published();
    published.keySet().forEach(window -> requireClosed(window, situation));
    if (published.isEmpty()) {
      throw seen("%s, the program published no result at all.", situation)
          .expected("A result for each window that the sales' times have closed.")
          .why(why)
          .lookAt(look);
    }
    for (Window window : union(published)) {
      List<Long> results = published.getOrDefault(window, List.of());
      Long total = totals.get(window);
      List<Long> expected = total != null && isClosed(window) ? List.of(total) : List.of();
      if (!results.equals(expected)) {
        throw seen("%s, there was %s for %s.", situation, inWords(results), window)
            .expected("There is %s.", inWords(expected))
            .why(results.size() > 1 ? "A reader takes each result as final, and acts twice." : why)
            .lookAt(results.size() > 1 ? "Step 3: only final results. " + look : look);
      }
    }
  }

  private List<Window> union(Map<Window, List<Long>> published) {
    List<Window> windows = new ArrayList<>(totals.keySet());
    windows.addAll(published.keySet());
    return windows;
  }

  private void requireClosed(Window window, String situation) {
    Instant streamTime = streamTimeOf(window.shop());
    if (totals.keySet().stream().noneMatch(known -> known.shop().equals(window.shop()))) {
      throw seen("A result's key is %s.", Bytes.describe(Bytes.of(window.shop())))
          .expected("The shop's name.")
          .why(
              "A windowed key also has the window in it, which readers of the topic do not expect.")
          .lookAt("Step 3: the key that you map to.");
    } else if (window.start().isAfter(streamTime)) {
      throw seen("%s, there was a result for %s, later than any sale.", situation, window)
          .expected("Windows of the times in the sales. The latest is %s.", streamTime)
          .why("A record's timestamp, which is the default, says when it was sent.")
          .lookAt("Step 1: the timestamp extractor.");
    } else if (window.end().isAfter(streamTime)) {
      throw seen("%s, there was a result for %s, which had not ended.", situation, window)
          .expected("One result for each window, when it has closed.")
          .why("By default each update is a result, and a reader cannot tell which is the last.")
          .lookAt("Step 3: what holds a total back until its window closes. Step 2: the size.");
    } else if (!isClosed(window)) {
      throw seen("%s, %s was closed before its grace period ended.", situation, window)
          .expected("It stays open until a sale's time reaches %s.", window.end().plus(GRACE))
          .why("Sales that are still on their way are left out of the total.")
          .lookAt("Step 2: the grace period.");
    }
  }

  private Map<Window, List<Long>> published() {
    Map<Window, List<Long>> results = new LinkedHashMap<>();
    for (var record : output.committedRecordsAfter(firstResults)) {
      Takings takings = parse(record.value());
      results
          .computeIfAbsent(
              new Window(Bytes.text(record.key()), takings.start()), _ -> new ArrayList<>())
          .add(takings.cents());
    }
    return results;
  }

  private boolean isClosed(Window window) {
    return !window.end().plus(GRACE).isAfter(streamTimeOf(window.shop()));
  }

  private Instant streamTimeOf(String shop) {
    return streamTimes.getOrDefault(partitionOf(shop), start);
  }

  private int partitionOf(String shop) {
    return Keys.partitionOf(shop, input.partitions().size());
  }

  private static String inWords(List<Long> results) {
    return switch (results.size()) {
      case 0 -> "no result";
      case 1 -> "a total of " + results.getFirst();
      default -> "more than one result, " + results + ",";
    };
  }

  private static Takings parse(byte @Nullable [] value) {
    Failure unreadable =
        seen("A result's value is %s.", Bytes.describe(value))
            .expected("Takings, as JSON, with the window's start.")
            .why("Readers of the topic can only read the format that was agreed.")
            .lookAt("Step 3: the value that you map to.");
    try {
      Takings takings = Takings.SERDE.deserializer().deserialize("", value);
      if (takings == null || takings.start() == null) {
        throw unreadable;
      }
      return takings;
    } catch (SerializationException e) {
      throw unreadable;
    }
  }
}
