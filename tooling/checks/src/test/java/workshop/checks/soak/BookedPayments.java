package workshop.checks.soak;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Payments for a ledger that books each idempotency key once. */
public class BookedPayments extends OrderedCalls {
  private final Set<String> idempotencyKeys = new HashSet<>();

  @Override
  public String value(int number) {
    return payment(number);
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
  public void verify(List<Integer> committed) {
    super.verify(committed);
    requireNoRepeats();
  }

  public static String payment(int number) {
    return "{\"id\":\"record-" + number + "\",\"account\":\"record-" + number + "\",\"cents\":100}";
  }
}
