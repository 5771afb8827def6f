package workshop.exactlyonce.soak;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import org.awaitility.Awaitility;
import workshop.checks.soak.BookedPayments;
import workshop.checks.soak.Workload;

public final class SoakWorkload extends Workload {
  @Override
  public String value(int number) {
    return BookedPayments.payment(number);
  }

  @Override
  public boolean takesInstanceName() {
    return true;
  }

  @Override
  public boolean isSlow() {
    return true;
  }

  @Override
  public String serve(List<String> request) {
    return "2";
  }

  /** Any failure of a transaction ends it, other than the tariff's or a refused commit. */
  @Override
  public boolean mayEndWith(String errors, boolean brokerCrashed) {
    return brokerCrashed
        && errors.contains("Exception in thread \"main\" org.apache.kafka.common.");
  }

  @Override
  public int progress() {
    broker.newRecordsIn("fees").forEach(fee -> noteEffectsIn(fee.value()));
    return super.progress();
  }

  @Override
  public void verify(List<Integer> committed) {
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
