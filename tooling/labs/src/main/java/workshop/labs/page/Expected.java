package workshop.labs.page;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The output that a page shows, as a test of real output that has no blank lines. */
public final class Expected {
  private static final String GAP = "\0";
  private static final List<Pattern> ALWAYS_VARYING =
      Stream.of(
              "\\d{4}-\\d\\d-\\d\\d[T ]\\d\\d:\\d\\d(:\\d\\d([.,]\\d+)?)?(Z|[+-]\\d\\d:\\d\\d)?",
              "\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}",
              "\\b\\d{13}\\b",
              "(?<![\\w-])(?=[\\w-]{0,21}[A-Z])[\\w-]{22}(?![\\w-])")
          .map(Pattern::compile)
          .toList();
  private static final Pattern SPACES = Pattern.compile("\\s+");

  private final List<Pattern> varying;
  private final boolean anyOrder;
  private final List<String> wanted;
  private final Map<String, String> masked = new HashMap<>();

  Expected(List<String> lines, List<Pattern> varying, boolean anyOrder) {
    this.varying = varying;
    this.anyOrder = anyOrder;
    this.wanted =
        lines.stream()
            .filter(line -> !line.isBlank())
            .map(line -> mask(line.replace("...", GAP)))
            .toList();
  }

  public boolean isAllOf(List<String> output) {
    BitSet ends = ends(output);
    return ends.get(output.size());
  }

  /** How many lines at the start of the output it takes to show this, if they do. */
  public OptionalInt lengthAtStartOf(List<String> output) {
    return ends(output).stream().findFirst();
  }

  /** Each length at which the start of the output matches. */
  private BitSet ends(List<String> output) {
    List<String> lines =
        output.stream().map(line -> masked.computeIfAbsent(line, this::mask)).toList();
    return anyOrder ? endsInAnyOrder(lines) : endsInOrder(lines);
  }

  private BitSet endsInOrder(List<String> lines) {
    BitSet ends = new BitSet();
    ends.set(0);
    for (String next : wanted) {
      BitSet further = new BitSet();
      if (!next.equals(GAP)) {
        Predicate<String> fits = fitting(next);
        ends.stream()
            .filter(at -> at < lines.size() && fits.test(lines.get(at)))
            .forEach(at -> further.set(at + 1));
      } else if (!ends.isEmpty()) {
        further.set(ends.nextSetBit(0), lines.size() + 1);
      }
      ends = further;
    }
    return ends;
  }

  private BitSet endsInAnyOrder(List<String> lines) {
    boolean others = wanted.contains(GAP);
    int limit = others ? lines.size() : Math.min(lines.size(), wanted.size());
    BitSet taken = new BitSet();
    // Whole lines choose first, so that one with a gap does not take what they need.
    for (String next :
        wanted.stream()
            .filter(line -> !line.equals(GAP))
            .sorted(Comparator.comparing(line -> line.contains(GAP)))
            .toList()) {
      Predicate<String> fits = fitting(next);
      OptionalInt found =
          IntStream.range(0, limit)
              .filter(at -> !taken.get(at) && fits.test(lines.get(at)))
              .findFirst();
      if (found.isEmpty()) {
        return new BitSet();
      }
      taken.set(found.getAsInt());
    }
    BitSet ends = new BitSet();
    ends.set(taken.length(), limit + 1);
    return ends;
  }

  private static Predicate<String> fitting(String line) {
    return Pattern.compile(
            Arrays.stream(line.split(" ?" + GAP + " ?", -1))
                .map(Pattern::quote)
                .collect(Collectors.joining(".*")))
        .asMatchPredicate();
  }

  private String mask(String line) {
    String text = SPACES.matcher(line.strip()).replaceAll(" ");
    for (List<Pattern> patterns : List.of(ALWAYS_VARYING, varying)) {
      for (Pattern pattern : patterns) {
        text = pattern.matcher(text).replaceAll("\1");
      }
    }
    return text;
  }
}
