package workshop.springboot.soak;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import workshop.checks.soak.BookedPayments;

public final class SoakWorkload extends BookedPayments {
  /** It waits for each receipt. */
  @Override
  public boolean isSlow() {
    return true;
  }

  @Override
  public void verify(List<Integer> committed) {
    super.verify(committed);
    Set<String> receipts =
        broker.newRecordsIn("payment-receipts").stream()
            .map(ConsumerRecord::value)
            .collect(toSet());
    assertThat(committed.stream().filter(number -> !receipts.contains(payment(number))).limit(20))
        .as("payments with no receipt")
        .isEmpty();
    assertThat(broker.newRecordsIn("payments-dlt"))
        .extracting(ConsumerRecord::value)
        .isNotEmpty()
        .containsOnlyNulls();
  }
}
