package workshop.checks.soak;

import java.util.List;

/** A record takes effect in a call, in order for each key. A failed call ends the program. */
public class OrderedCalls extends Workload {
  @Override
  public int failedCallEvery() {
    return 40_000;
  }

  @Override
  public boolean mayEndWith(String errors, boolean brokerCrashed) {
    return errors.contains("Service$Unavailable");
  }

  @Override
  public void verify(List<Integer> committed) {
    super.verify(committed);
    requireOrderForEachKey();
  }
}
