package workshop.rebalancing.soak;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import workshop.checks.soak.Workload;

/** Each sale is 1 cent, so a total says how many were added. */
public final class SoakWorkload extends Workload {
  private static final Pattern TOTAL =
      Pattern.compile("partition (\\d+), offset (\\d+): total (\\d+)");
  private static final long DISPUTED = -1;

  private final Map<Integer, Long> totalAfter = new ConcurrentHashMap<>();

  @Override
  public String value(int number) {
    return "1";
  }

  @Override
  public boolean commitsRarely() {
    return true;
  }

  @Override
  public void printed(String line) {
    Matcher total = TOTAL.matcher(line);
    if (total.matches()) {
      int number =
          Integer.parseInt(total.group(2)) * topic.partitions() + Integer.parseInt(total.group(1));
      totalAfter.merge(number, Long.valueOf(total.group(3)), (a, b) -> a.equals(b) ? a : DISPUTED);
      noteEffect(number);
    }
  }

  @Override
  public void verify(List<Integer> committed) {
    long[] totals = new long[topic.partitions()];
    for (int number : committed) {
      assertThat(totalAfter.get(number))
          .as("the total after record %d", number)
          .isEqualTo(++totals[number % totals.length]);
    }
    commits()
        .forEach((each, commit) ->
            assertThat(commit.metadata()).isEqualTo("" + totals[each.partition()]));
  }
}
