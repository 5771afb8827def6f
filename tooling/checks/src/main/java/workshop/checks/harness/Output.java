package workshop.checks.harness;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** What one run of a program has printed, on standard output and error together. */
public final class Output {
  private static final Pattern TO_DO = Pattern.compile("To do: step (\\d{1,2}), at (\\S+): (.*)");
  private static final Pattern UNKNOWN_TOPIC = Pattern.compile("([\\w.-]+)=UNKNOWN_TOPIC");
  private static final Pattern FRAME = Pattern.compile("\\s+at (\\S+)\\((.*)\\).*");
  private static final Pattern EXCEPTION =
      Pattern.compile("[a-z][\\w.$]{0,200}(Exception|Error)(:|$)");
  private static final String UNCAUGHT = "Exception in thread \"";
  private static final int MAX_LINES_SHOWN = 8;
  private static final int LINES_IN_A_PASSAGE = 5;
  private static final int MAX_CHARACTERS_SHOWN = 300;

  private final List<String> lines = new ArrayList<>();
  private final List<MatchResult> toDos = new ArrayList<>();
  private final List<String> unknownTopics = new ArrayList<>();
  private int firstUncaught = -1;
  private int firstTrace = -1;

  public synchronized void add(String line) {
    // The agent turns this one logger up, to learn of topics that do not exist.
    if (line.contains("WARN NetworkClient")) {
      UNKNOWN_TOPIC.matcher(line).results().forEach(match -> unknownTopics.add(match.group(1)));
      return;
    }
    Matcher toDo = TO_DO.matcher(line);
    if (toDo.find()) {
      toDos.add(toDo.toMatchResult());
    }
    if (firstUncaught < 0 && line.contains(UNCAUGHT)) {
      firstUncaught = lines.size();
    }
    if (firstTrace < 0 && EXCEPTION.matcher(line).lookingAt()) {
      firstTrace = lines.size();
    }
    lines.add(line);
  }

  public synchronized List<String> lines() {
    return List.copyOf(lines);
  }

  /** Whether one line has all of these. A number counts only when no digit is next to it. */
  public boolean hasLine(Object... parts) {
    return !linesWith(parts).isEmpty();
  }

  /** The same, for one statement that may be spread over a few lines in a row. */
  public boolean hasPassage(Object... parts) {
    List<Pattern> patterns = patterns(parts);
    List<String> all = lines();
    return IntStream.range(0, all.size())
        .mapToObj(first -> all.subList(first, Math.min(all.size(), first + LINES_IN_A_PASSAGE)))
        .anyMatch(passage -> hasAll(String.join("\n", passage), patterns));
  }

  public List<String> linesWith(Object... parts) {
    List<Pattern> patterns = patterns(parts);
    return lines().stream().filter(line -> hasAll(line, patterns)).toList();
  }

  synchronized int lineCount() {
    return lines.size();
  }

  private static List<Pattern> patterns(Object... parts) {
    return Arrays.stream(parts)
        .map(part ->
            part instanceof Number ? "(?<!\\d)" + part + "(?!\\d)" : Pattern.quote(part.toString()))
        .map(Pattern::compile)
        .toList();
  }

  private static boolean hasAll(String text, List<Pattern> patterns) {
    return patterns.stream().allMatch(pattern -> pattern.matcher(text).find());
  }

  /** The lowest step that said it is not written: its number, place and title, as groups. */
  synchronized Optional<MatchResult> firstToDo() {
    return toDos.stream().min(Comparator.comparingInt(match -> Integer.parseInt(match.group(1))));
  }

  synchronized Optional<String> unknownTopicOutside(String prefix) {
    return unknownTopics.stream().filter(topic -> !topic.startsWith(prefix)).findFirst();
  }

  public synchronized boolean hasUncaughtException() {
    return firstUncaught >= 0;
  }

  public synchronized boolean hasStackTrace() {
    return firstTrace >= 0;
  }

  /** The first exception, an uncaught one if any: its messages, and the program's own frames. */
  public synchronized List<String> exception(String programPackage) {
    List<String> trace = new ArrayList<>();
    int start = hasUncaughtException() ? firstUncaught : firstTrace;
    trace.add(lines.get(start).replaceFirst("^.*?" + UNCAUGHT + ".*?\" ", ""));
    lines.stream()
        .skip(start + 1L)
        .takeWhile(line -> !line.contains(UNCAUGHT))
        .filter(line -> line.startsWith("Caused by: ") || FRAME.matcher(line).matches())
        .forEach(trace::add);
    return condensed(trace, programPackage).stream().distinct().limit(MAX_LINES_SHOWN).toList();
  }

  List<String> lastLines(String programPackage) {
    List<String> all = lines();
    List<String> last =
        condensed(all.subList(Math.max(0, all.size() - 200), all.size()), programPackage);
    return last.subList(Math.max(0, last.size() - MAX_LINES_SHOWN / 2), last.size());
  }

  private static List<String> condensed(List<String> lines, String programPackage) {
    List<String> kept = new ArrayList<>();
    for (String line : lines) {
      Matcher frame = FRAME.matcher(line);
      if (frame.matches()) {
        if (frame.group(1).startsWith(programPackage + ".")) {
          kept.add("  at " + frame.group(2));
        }
      } else if (!line.isBlank() && !line.matches("\\s+\\.\\.\\. \\d+ more")) {
        String start = line.substring(0, Math.min(line.length(), MAX_CHARACTERS_SHOWN));
        kept.add(start.replaceAll("\\b(?:[a-z0-9]+\\.)+(\\w+(?:Exception|Error))\\b", "$1"));
      }
    }
    return kept;
  }
}
