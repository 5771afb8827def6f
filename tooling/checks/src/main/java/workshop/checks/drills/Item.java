package workshop.checks.drills;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * One record of a workload.
 *
 * @param index its place in the order in which a plain loop meets the records
 * @param batch the poll that returns it, from 0
 * @param token eight digits that occur nowhere else
 * @param marker the text by which a call, a printed line or a sent record is known to be about it
 */
public record Item(
    int index,
    int batch,
    int partition,
    long offset,
    String key,
    String token,
    String marker,
    Kind kind) {
  public enum Kind {
    GOOD,
    NULL,
    UNREADABLE
  }

  static final Comparator<Item> IN_ORDER = Comparator.comparingInt(Item::index);

  public boolean isGood() {
    return kind == Kind.GOOD;
  }

  /** "Message 1" is not in "Message 12". */
  public boolean isIn(String text) {
    for (int at = text.indexOf(marker); at >= 0; at = text.indexOf(marker, at + 1)) {
      int end = at + marker.length();
      if (!isDigitAt(text, end - 1) || !isDigitAt(text, end)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isDigitAt(String text, int at) {
    return at < text.length() && Character.isDigit(text.charAt(at));
  }

  /** As in {@code P0: 0 1 2 P1: 0}. */
  static String offsets(Collection<Item> items) {
    return byPartition(
        items, same -> same.stream().map(item -> " " + item.offset).collect(joining("", ":", "")));
  }

  /** What a commit of these records says, as in {@code P0 at 3 P1 at 1}. */
  static String positions(Collection<Item> items) {
    return byPartition(items, same -> " at " + (same.getLast().offset + 1));
  }

  private static String byPartition(Collection<Item> items, Function<List<Item>, String> words) {
    return new TreeMap<>(
            items.stream().distinct().sorted(IN_ORDER).collect(groupingBy(Item::partition)))
        .entrySet().stream()
            .map(same -> "P" + same.getKey() + words.apply(same.getValue()))
            .collect(joining("   "));
  }
}
