package workshop.checks.catalogue;

import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import workshop.checks.course.Sources;
import workshop.checks.course.Step;

/** One fenced block of a catalogue entry. */
public record Edit(String info, String text) {
  private static final Pattern TOKEN = Pattern.compile("\\w+|\\S");

  Sources applyTo(Sources sources) {
    if (info.equals("diff")) {
      return replaceOnce(sources, linesMarked('-'), linesMarked('+'));
    }
    return Step.in(sources).stream()
        .filter(step -> info.endsWith(" step " + step.number()))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("The solution has no \"" + info + "\""))
        .replace(sources, text);
  }

  private String linesMarked(char mark) {
    return text.lines()
        .filter(line -> line.indexOf(mark) == 0)
        .map(line -> line.substring(1))
        .collect(Collectors.joining("\n"));
  }

  /** Token by token, so that the formatter's line breaks do not matter. */
  public static Sources replaceOnce(Sources sources, String old, String replacement) {
    Pattern pattern =
        Pattern.compile(
            TOKEN
                .matcher(old)
                .results()
                .map(token -> Pattern.quote(token.group()))
                .collect(Collectors.joining("\\s*")));
    List<Map.Entry<String, MatchResult>> matches =
        sources.files().entrySet().stream()
            .flatMap(file ->
                pattern
                    .matcher(file.getValue())
                    .results()
                    .map(match -> Map.entry(file.getKey(), match)))
            .toList();
    if (matches.size() != 1) {
      throw new IllegalArgumentException(
          "The solution has this " + matches.size() + " times: " + old);
    }
    String file = matches.get(0).getKey();
    MatchResult match = matches.get(0).getValue();
    String text = sources.files().getOrDefault(file, "");
    return sources.with(
        file, text.substring(0, match.start()) + replacement + text.substring(match.end()));
  }
}
