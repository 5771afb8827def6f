package workshop.checks.soak;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.Proxy;
import java.net.URI;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.ListShareGroupOffsetsSpec;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.awaitility.Awaitility;
import workshop.support.Port;
import workshop.support.TopicSpec;

/** The workload of each solution that consumes until it is stopped. */
final class Workloads {
  static final Map<String, Supplier<Workload>> BY_EXERCISE =
      Map.ofEntries(
          Map.entry("02", Messages::new),
          Map.entry("03", Users::new),
          Map.entry("04", Users::new),
          Map.entry("07", Cache::new),
          Map.entry("09", Bookings::new),
          Map.entry("10", Intake::new),
          Map.entry("11", Sales::new),
          Map.entry("12", Parcels::new),
          Map.entry("14", Fees::new),
          Map.entry("15", Thumbnails::new),
          Map.entry("17", Spending::new));

  private Workloads() {}

  private static byte[] longKey(long id) {
    return ByteBuffer.allocate(Long.BYTES).putLong(id).array();
  }

  private static String user(int number) {
    return "{\"id\":"
        + (number + 1)
        + ",\"firstName\":\"record-"
        + number
        + "\",\"lastName\":\"B\",\"dateOfBirth\":\"1998-06-19T15:00:00Z\"}";
  }

  private static String payment(int number) {
    return "{\"id\":\"record-" + number + "\",\"account\":\"record-" + number + "\",\"cents\":100}";
  }

  private static class Messages extends Workload {
    @Override
    byte[] key(int number) {
      return ByteBuffer.allocate(Integer.BYTES).putInt(number).array();
    }

    @Override
    void printed(String line) {
      noteEffectsIn(line);
    }
  }

  private static class Users extends Messages {
    @Override
    byte[] key(int number) {
      return longKey(number + 1L);
    }

    @Override
    String value(int number) {
      return user(number);
    }
  }

  /** It has no group: each instance must serve every user. */
  private static final class Cache extends Users {
    private boolean hasSecondInstance;

    @Override
    void printed(String line) {}

    @Override
    int progress() {
      String users = get(0, "/users");
      if (!hasSecondInstance || users.equals(get(1, "/users"))) {
        noteEffectsIn(users);
      }
      return super.progress();
    }

    @Override
    int members() {
      hasSecondInstance = !get(1, "/healthz").isEmpty();
      return hasSecondInstance ? 2 : 1;
    }

    @Override
    IntPredicate committed() {
      return number -> true;
    }

    /** Empty while the instance is not ready. */
    private String get(int instance, String path) {
      URI address = URI.create("http://" + Port.LOOPBACK + ":" + broker.sparePort(instance) + path);
      try {
        var connection = address.toURL().openConnection(Proxy.NO_PROXY);
        connection.setReadTimeout(60_000);
        try (var answer = connection.getInputStream()) {
          return new String(answer.readAllBytes(), UTF_8);
        }
      } catch (IOException notReady) {
        return "";
      }
    }
  }

  /** A failed call ends the program. */
  private static class Parcels extends Workload {
    @Override
    int failedCallEvery() {
      return 40_000;
    }

    @Override
    boolean mayEndWith(String errors, boolean brokerCrashed) {
      return errors.contains("Service$Unavailable");
    }

    @Override
    void verify(List<Integer> committed) {
      super.verify(committed);
      requireOrderForEachKey();
    }
  }

  private static class Bookings extends Parcels {
    private final Set<String> idempotencyKeys = new HashSet<>();

    @Override
    String value(int number) {
      return payment(number);
    }

    @Override
    synchronized String serve(List<String> request) {
      boolean isNew = idempotencyKeys.add(request.get(2));
      if (isNew) {
        noteEffectsIn(request.get(0));
      }
      return Boolean.toString(isNew);
    }

    @Override
    void verify(List<Integer> committed) {
      super.verify(committed);
      requireNoRepeats();
    }
  }

  private static final class Intake extends Bookings {
    @Override
    int failedCallEvery() {
      return 1000;
    }

    /** The ledger never fails four times in a row, but a letter may time out. */
    @Override
    boolean mayEndWith(String errors, boolean brokerCrashed) {
      return brokerCrashed && errors.contains("sendDeadLetter");
    }

    @Override
    void verify(List<Integer> committed) {
      super.verify(committed);
      var letters = broker.newRecordsIn("dead-payments");
      assertThat(letters).extracting(ConsumerRecord::value).containsOnlyNulls();
      assertThat(
              letters.stream()
                  .map(letter -> new String(letter.headers().lastHeader("origin").value(), UTF_8))
                  .distinct())
          .as("a dead letter for each null value")
          .hasSize(
              (int)
                  IntStream.range(0, committed.get(committed.size() - 1))
                      .filter(Workload::isNull)
                      .count());
    }
  }

  /** Each sale is 1 cent, so a total says how many were added. */
  private static final class Sales extends Workload {
    private static final Pattern TOTAL =
        Pattern.compile("partition (\\d+), offset (\\d+): total (\\d+)");
    private static final long DISPUTED = -1;

    private final Map<Integer, Long> totalAfter = new ConcurrentHashMap<>();

    @Override
    String value(int number) {
      return "1";
    }

    @Override
    boolean commitsRarely() {
      return true;
    }

    @Override
    void printed(String line) {
      Matcher total = TOTAL.matcher(line);
      if (total.matches()) {
        int number =
            Integer.parseInt(total.group(2)) * topic.partitions()
                + Integer.parseInt(total.group(1));
        totalAfter.merge(
            number, Long.valueOf(total.group(3)), (a, b) -> a.equals(b) ? a : DISPUTED);
        noteEffect(number);
      }
    }

    @Override
    void verify(List<Integer> committed) {
      long[] totals = new long[topic.partitions()];
      for (int number : committed) {
        assertThat(totalAfter.get(number))
            .as("the total after record %d", number)
            .isEqualTo(++totals[number % totals.length]);
      }
      commits()
          .forEach(
              (each, commit) ->
                  assertThat(commit.metadata()).isEqualTo("" + totals[each.partition()]));
    }
  }

  private static final class Fees extends Workload {
    @Override
    String value(int number) {
      return payment(number);
    }

    @Override
    boolean takesInstanceName() {
      return true;
    }

    @Override
    boolean isSlow() {
      return true;
    }

    @Override
    String serve(List<String> request) {
      return "2";
    }

    /** Any failure of a transaction ends it, other than the tariff's or a refused commit. */
    @Override
    boolean mayEndWith(String errors, boolean brokerCrashed) {
      return brokerCrashed
          && errors.contains("Exception in thread \"main\" org.apache.kafka.common.");
    }

    @Override
    int progress() {
      broker.newRecordsIn("fees").forEach(fee -> noteEffectsIn(fee.value()));
      return super.progress();
    }

    @Override
    void verify(List<Integer> committed) {
      // A transaction's markers reach its partitions after its commit has returned.
      Awaitility.await()
          .pollInSameThread()
          .dontCatchUncaughtExceptions()
          .atMost(Duration.ofMinutes(1))
          .untilAsserted(() -> assertThat(progress()).as("fees").isEqualTo(committed.size()));
      super.verify(committed);
      requireNoRepeats();
      requireOrderForEachKey();
    }
  }

  private static final class Thumbnails extends Workload {
    @Override
    boolean isSlow() {
      return true;
    }

    @Override
    int progress() {
      assertThat(broker.newRecordsIn("dlq." + topic.name()))
          .as("good jobs among the dead letters")
          .allMatch(letter -> letter.value() == null);
      return super.progress();
    }

    @Override
    int members() {
      return Broker.resultOf(broker.admin.describeShareGroups(List.of(GROUP)).all())
          .get(GROUP)
          .members()
          .size();
    }

    @Override
    IntPredicate committed() {
      var offsets =
          broker.admin.listShareGroupOffsets(Map.of(GROUP, new ListShareGroupOffsetsSpec()));
      var start =
          Broker.resultOf(offsets.partitionsToOffsetInfo(GROUP))
              .get(new TopicPartition(topic.name(), 0));
      return number -> start != null && number < start.startOffset();
    }
  }

  /** Each purchase is 1 cent, so a total says how many were added. */
  private static final class Spending extends Workload {
    private static final int USERS = 1000;
    private static final Pattern CENTS = Pattern.compile(".*\"cents\":(\\d+).*");

    private final Map<Long, Long> totals = new HashMap<>();

    @Override
    void prepare(Broker broker, TopicSpec topic) {
      super.prepare(broker, topic);
      broker.send(
          IntStream.range(0, USERS)
              .mapToObj(
                  number ->
                      new ProducerRecord<>(
                          "kafka-exercise-user-data-topic",
                          longKey(userOf(number)),
                          user(number).getBytes(UTF_8))));
    }

    private static long userOf(int number) {
      return number % USERS + 1L;
    }

    @Override
    String value(int number) {
      return "{\"userId\":" + userOf(number) + ",\"cents\":1}";
    }

    @Override
    boolean takesInstanceName() {
      return true;
    }

    @Override
    int progress() {
      for (var spending : broker.newRecordsIn("user-spending")) {
        long cents = Long.parseLong(CENTS.matcher(spending.value()).replaceFirst("$1"));
        totals.put(ByteBuffer.wrap(spending.key()).getLong(), cents);
      }
      return totals.values().stream().mapToInt(Math::toIntExact).sum();
    }

    @Override
    void verify(List<Integer> committed) {
      assertThat(progress()).as("cents in all").isEqualTo(committed.size());
      assertThat(totals)
          .isEqualTo(
              committed.stream()
                  .collect(Collectors.groupingBy(Spending::userOf, Collectors.counting())));
    }
  }
}
