package workshop.agent;

import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Finds the setting that a misspelt name was meant to be. */
final class Spelling {
  private static final int MAX_TYPOS = 2;
  private static final int SHORT_NAME = 7;
  private static final int FAR = Integer.MAX_VALUE;

  private Spelling() {}

  static Optional<String> nearest(String name, Collection<String> known) {
    List<String> words = words(name);
    return known.stream()
        .filter(candidate -> distance(words, words(candidate)) != FAR)
        .min(
            Comparator.<String>comparingInt(candidate -> distance(words, words(candidate)))
                .thenComparing(Comparator.naturalOrder()));
  }

  /** Case and separators do not count, nor the ending of a constant's name. */
  private static List<String> words(String name) {
    return Arrays.stream(name.replaceFirst("_CONFIG$", "").split("[-._\\s]+|(?<=[a-z])(?=[A-Z])"))
        .filter(word -> !word.isEmpty())
        .map(word -> word.toLowerCase(Locale.ROOT))
        .toList();
  }

  private static int distance(List<String> written, List<String> known) {
    String letters = String.join("", known);
    int typos = typos(String.join("", written), letters);
    if (typos <= (letters.length() <= SHORT_NAME ? 1 : MAX_TYPOS)) {
      return typos;
    }
    if (!known.containsAll(written)) {
      return FAR;
    }
    Set<String> missing = new HashSet<>(known);
    written.forEach(missing::remove);
    // One word alone, such as "group", may well be the application's own setting.
    boolean recognisable = written.size() > 1 || missing.equals(Set.of("ms"));
    return missing.size() <= 1 && recognisable ? MAX_TYPOS + 1 + missing.size() : FAR;
  }

  /** The Levenshtein distance. */
  private static int typos(String from, String to) {
    int[] row = new int[to.length() + 1];
    Arrays.setAll(row, length -> length);
    for (int i = 0; i < from.length(); i++) {
      int diagonal = row[0]++;
      for (int j = 0; j < to.length(); j++) {
        int replaced = diagonal + (from.charAt(i) == to.charAt(j) ? 0 : 1);
        diagonal = row[j + 1];
        row[j + 1] = Math.min(replaced, Math.min(row[j], row[j + 1]) + 1);
      }
    }
    return row[to.length()];
  }
}
