package workshop.retrytopics.soak;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.kafka.common.TopicPartition;
import workshop.checks.soak.BookedPayments;
import workshop.checks.soak.Workload;

/** Payments are booked once each, in any order. */
public final class SoakWorkload extends Workload {
  private final Set<String> idempotencyKeys = new HashSet<>();

  @Override
  public String value(int number) {
    return BookedPayments.payment(number);
  }

  @Override
  public synchronized String serve(List<String> request) {
    boolean isNew = idempotencyKeys.add(request.get(2));
    if (isNew) {
      noteEffectsIn(request.get(0));
    }
    return Boolean.toString(isNew);
  }

  @Override
  public boolean isSlow() {
    return true;
  }

  @Override
  public int failedCallEvery() {
    return 50;
  }

  /** A send may time out. */
  @Override
  public boolean mayEndWith(String errors, boolean brokerCrashed) {
    return brokerCrashed && errors.contains("ExecutionException");
  }

  /** A payment that is still waiting, or is a dead letter, is not lost. */
  @Override
  public void verify(List<Integer> committed) {
    requireNoRepeats();
    var commits = commits();
    for (var retry : broker.newRecordsIn("retry-card-payments")) {
      var commit = commits.get(new TopicPartition(retry.topic(), retry.partition()));
      if (commit == null || retry.offset() >= commit.offset()) {
        noteEffectsIn(retry.value());
      }
    }
    broker
        .newRecordsIn("dead-card-payments")
        .forEach(letter -> noteEffectsIn(String.valueOf(letter.value())));
    super.verify(committed);
  }
}
