package workshop.cli.update;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One file in three versions, each empty if it has no such file.
 *
 * @param base as the course had it when the attendee got it
 * @param mine as the attendee has it
 * @param next as the new course has it
 */
record FileMerge(String name, Optional<String> base, Optional<String> mine, Optional<String> next) {
  private static final String BYTE_ORDER_MARK = "\u00EF\u00BB\u00BF";
  private static final Pattern IMPORT = Pattern.compile("import (?:static )?[\\w.]+\\.(\\w+);");
  private static final Pattern NO_CODE = Pattern.compile("(?s)|(?://|/\\*|\\*|#|import ).*");

  /** What the file is to be. Empty if it is to go. */
  record Result(Optional<String> content) {}

  boolean isEdited() {
    return !mine.map(FileMerge::lines).equals(base.map(FileMerge::lines));
  }

  /** Whether the course has changed more than comments, imports and the titles of steps. */
  boolean changesCode() {
    return !base.map(it -> code(lines(it))).equals(next.map(it -> code(lines(it))));
  }

  /** For the attendee's program. Where only the course's words differ, their lines stay. */
  Optional<Result> asProgram() {
    return merged(
        (old, ours, theirs) -> Optional.of(ours).filter(_ -> code(old).equals(code(theirs))),
        this::withImports);
  }

  /** For any other file. Lines that both have added at one place, as in a pom, are all kept. */
  Optional<Result> asText() {
    return merged(
        (old, ours, theirs) ->
            Collections.indexOfSubList(ours, theirs) >= 0 && old.isEmpty()
                ? Optional.of(ours)
                : Optional.of(Stream.concat(theirs.stream(), ours.stream()).toList())
                    .filter(_ -> old.isEmpty() && !name.endsWith(".java")),
        UnaryOperator.identity());
  }

  private Optional<Result> merged(LineMerge.Resolver resolver, UnaryOperator<List<String>> repair) {
    if (!isEdited() || mine.map(FileMerge::lines).equals(next.map(FileMerge::lines))) {
      return Optional.of(new Result(next));
    }
    if (Stream.of(base, mine, next).anyMatch(it -> it.orElse("\0").contains("\0"))) {
      // One of them is missing, or is no text.
      return Optional.empty();
    }
    String own = mine.orElseThrow();
    return LineMerge.of(lines(base.orElseThrow()), lines(own), lines(next.orElseThrow()), resolver)
        .map(repair)
        .map(lines -> String.join(own.contains("\r\n") ? "\r\n" : "\n", lines))
        .map(text ->
            new Result(
                Optional.of((own.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : "") + text)));
  }

  /** A stub has the solution's imports. The attendee may need one that the solution has dropped. */
  private List<String> withImports(List<String> merged) {
    List<String> lines = new ArrayList<>(merged);
    String code = String.join("\n", code(merged));
    for (String line : lines(mine.orElse("") + "\n" + next.orElse(""))) {
      Matcher wanted = IMPORT.matcher(line);
      if (wanted.matches()
          && Pattern.compile("\\b" + wanted.group(1) + "\\b").matcher(code).find()
          && lines.stream()
              .noneMatch(
                  it -> it.startsWith("import ") && it.contains("." + wanted.group(1) + ";"))) {
        int last =
            IntStream.range(0, lines.size())
                .filter(at -> lines.get(at).matches("(import|package) .*"))
                .max()
                .orElse(-1);
        lines.add(last + 1, line);
      }
    }
    return lines;
  }

  private static List<String> code(List<String> lines) {
    return lines.stream()
        .map(String::strip)
        .filter(NO_CODE.asMatchPredicate().negate())
        .map(line -> line.replaceFirst("\\s+//[^\"]*$", ""))
        .map(line -> line.replaceFirst("(Todo\\.step\\(\\d+),.*", "$1"))
        .toList();
  }

  private static List<String> lines(String text) {
    return List.of(text.replaceFirst("^" + BYTE_ORDER_MARK, "").split("\r?\n", -1));
  }
}
