package workshop.dashboard;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One line of the timeline. It has many subjects, so that 200 new leaders make one line. */
record Sentence(String before, List<String> subjects, String after) {
  private static final int NAMED_AT_MOST = 3;

  static Sentence of(String text) {
    return new Sentence(text, List.of(), "");
  }

  /** It names first the topic that the reader is looking at, or that topic's partitions. */
  String textFor(String topic) {
    String named =
        subjects.size() <= NAMED_AT_MOST
            ? String.join(", ", subjects)
            : firstFor(topic) + " and " + (subjects.size() - NAMED_AT_MOST) + " more";
    return before + named + after;
  }

  private String firstFor(String topic) {
    var isShown = Pattern.compile(Pattern.quote(topic) + "(-[0-9]+)?").asMatchPredicate();
    return Stream.concat(subjects.stream().filter(isShown), subjects.stream())
        .distinct()
        .limit(NAMED_AT_MOST)
        .collect(Collectors.joining(", "));
  }
}
