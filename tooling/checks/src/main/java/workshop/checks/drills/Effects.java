package workshop.checks.drills;

import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/** What took effect, and the three invariants that drills and incidents share. */
public final class Effects<T> {
  /** In the order of their first effects. */
  private final Map<T, Integer> counts = new LinkedHashMap<>();

  public void add(T item) {
    counts.merge(item, 1, Integer::sum);
  }

  public int countOf(T item) {
    return counts.getOrDefault(item, 0);
  }

  /** Of the records that will not be delivered again, those that never took effect. */
  public List<T> lostOf(Collection<T> passed) {
    return passed.stream().filter(item -> countOf(item) == 0).toList();
  }

  public List<T> doubled() {
    return counts.keySet().stream().filter(item -> countOf(item) > 1).toList();
  }

  /**
   * Those that took effect after a later one with the same key. A duplicate does not break the
   * order: only the first effect of each record counts.
   */
  public List<T> overtaken(Function<T, String> key, ToLongFunction<T> place) {
    Map<String, Long> latest = new HashMap<>();
    return counts.keySet().stream()
        .filter(item -> {
          long own = place.applyAsLong(item);
          return latest.merge(key.apply(item), own, Math::max) > own;
        })
        .toList();
  }
}
