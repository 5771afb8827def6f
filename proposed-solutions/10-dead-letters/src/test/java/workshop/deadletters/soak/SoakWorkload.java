package workshop.deadletters.soak;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import workshop.checks.soak.BookedPayments;
import workshop.checks.soak.Workload;

public final class SoakWorkload extends BookedPayments {
  @Override
  public int failedCallEvery() {
    return 1000;
  }

  /** The ledger never fails four times in a row, but a letter may time out. */
  @Override
  public boolean mayEndWith(String errors, boolean brokerCrashed) {
    return brokerCrashed && errors.contains("sendDeadLetter");
  }

  @Override
  public void verify(List<Integer> committed) {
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
