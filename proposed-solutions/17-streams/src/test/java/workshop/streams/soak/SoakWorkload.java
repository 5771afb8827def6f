package workshop.streams.soak;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.ProducerRecord;
import workshop.checks.soak.Broker;
import workshop.checks.soak.PrintedUsers;
import workshop.checks.soak.Workload;
import workshop.support.TopicSpec;

/** Each purchase is 1 cent, so a total says how many were added. */
public final class SoakWorkload extends Workload {
  private static final int USERS = 1000;
  private static final Pattern CENTS = Pattern.compile(".*\"cents\":(\\d+).*");

  private final Map<Long, Long> totals = new HashMap<>();

  @Override
  public void prepare(Broker broker, TopicSpec topic) {
    super.prepare(broker, topic);
    broker.send(
        IntStream.range(0, USERS)
            .mapToObj(number ->
                new ProducerRecord<>(
                    "kafka-exercise-user-data-topic",
                    PrintedUsers.longKey(userOf(number)),
                    PrintedUsers.user(number).getBytes(UTF_8))));
  }

  private static long userOf(int number) {
    return number % USERS + 1L;
  }

  @Override
  public String value(int number) {
    return "{\"userId\":" + userOf(number) + ",\"cents\":1}";
  }

  @Override
  public boolean takesInstanceName() {
    return true;
  }

  @Override
  public int progress() {
    for (var spending : broker.newRecordsIn("user-spending")) {
      long cents = Long.parseLong(CENTS.matcher(spending.value()).replaceFirst("$1"));
      totals.put(ByteBuffer.wrap(spending.key()).getLong(), cents);
    }
    return totals.values().stream().mapToInt(Math::toIntExact).sum();
  }

  @Override
  public void verify(List<Integer> committed) {
    assertThat(progress()).as("cents in all").isEqualTo(committed.size());
    assertThat(totals)
        .isEqualTo(
            committed.stream()
                .collect(Collectors.groupingBy(SoakWorkload::userOf, Collectors.counting())));
  }
}
