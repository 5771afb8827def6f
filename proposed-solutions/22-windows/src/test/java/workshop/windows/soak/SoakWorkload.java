package workshop.windows.soak;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.temporal.ChronoUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import workshop.checks.soak.Workload;
import workshop.windows.given.Takings;

/** Each sale is 1 cent, so a total says how many were added. Many are out of order, some late. */
public final class SoakWorkload extends Workload {
  private static final Duration END_OF_GRACE = Duration.ofSeconds(90);

  private record Window(int partition, String shop, Instant start) {}

  private final Instant start = Instant.now().minus(Duration.ofHours(1));

  private Instant timeOf(int number) {
    return start.plusMillis(number * 10L).minusSeconds(number % 41);
  }

  @Override
  public String value(int number) {
    return "{\"time\":\"" + timeOf(number) + "\",\"cents\":1}";
  }

  @Override
  public boolean takesInstanceName() {
    return true;
  }

  /** The last windows never close, so the results cannot show how far it has got. */
  @Override
  public int progress() {
    int read = commits().values().stream().mapToInt(commit -> (int) commit.offset()).sum();
    return (int) IntStream.range(0, read).filter(number -> !isNull(number)).count();
  }

  @Override
  public void verify(List<Integer> committed) {
    Map<Integer, Instant> streamTimes = new HashMap<>();
    Map<Window, Long> totals = new HashMap<>();
    for (int number : committed) {
      int partition = number % topic.partitions();
      Instant time = timeOf(number);
      streamTimes.merge(partition, time, BinaryOperator.maxBy(Comparator.naturalOrder()));
      var window = new Window(partition, new String(key(number), UTF_8), time.truncatedTo(MINUTES));
      if (isOpen(window, streamTimes)) {
        totals.merge(window, 1L, Long::sum);
      }
    }
    List<String> expected =
        totals.entrySet().stream()
            .filter(total -> !isOpen(total.getKey(), streamTimes))
            .map(total -> total.getKey().shop() + " " + json(total.getKey(), total.getValue()))
            .sorted()
            .toList();
    assertThat(
            broker.newRecordsIn("shop-takings").stream()
                .map(result -> new String(result.key(), UTF_8) + " " + result.value())
                .sorted())
        .isNotEmpty()
        .containsExactlyElementsOf(expected);
  }

  private static boolean isOpen(Window window, Map<Integer, Instant> streamTimes) {
    return window.start().plus(END_OF_GRACE).isAfter(streamTimes.get(window.partition()));
  }

  private static String json(Window window, long cents) {
    return new String(
        Takings.SERDE.serializer().serialize("", new Takings(window.start(), cents)), UTF_8);
  }
}
