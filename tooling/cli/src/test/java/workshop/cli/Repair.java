package workshop.cli;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One section of an incident's {@code repairs.md}. */
record Repair(String title, String script, String verdict) {
  static List<Repair> allIn(String markdown) {
    return Stream.of(markdown.split("(?m)^## ", -1))
        .skip(1)
        .map(section ->
            new Repair(
                section.lines().findFirst().orElseThrow(),
                first("(?s)```sh\n(.*?)```", section),
                first("(?m)^> (.*)", section)))
        .toList();
  }

  boolean isRight() {
    return title.startsWith("Right: ");
  }

  /** It leaves the incident as it was, so another repair can follow it. */
  boolean changesNothing() {
    return title.equals("No repair") || title.startsWith("Useless: ");
  }

  /** Finds the verdict in the check's output, wherever its lines break. "..." is any text. */
  Pattern verdictPattern() {
    return Pattern.compile(
        Stream.of(verdict.split(" ", -1))
            .map(word -> word.equals("...") ? ".*" : Pattern.quote(word))
            .collect(Collectors.joining("\\s+")),
        Pattern.DOTALL);
  }

  private static String first(String pattern, String text) {
    Matcher match = Pattern.compile(pattern).matcher(text);
    return match.find() ? match.group(1) : "";
  }
}
