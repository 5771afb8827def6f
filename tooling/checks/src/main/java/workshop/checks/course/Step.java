package workshop.checks.course;

import java.util.List;
import java.util.regex.Pattern;

/**
 * A part of a solution that the attendee writes: the lines from {@code // Step 1: Title} to {@code
 * // End of step 1}. In a resource, such as a properties file, the marks start with {@code #}.
 *
 * @param start where the first mark's line starts in the file
 * @param end where the second mark's line ends
 */
public record Step(
    int number, String title, String file, String indent, String code, int start, int end) {
  private static final Pattern MARKED =
      Pattern.compile(
          "(?ms)^( *)(?://|#) Step (\\d+): ([^\n]+)\n(.*?)^ *(?://|#) End of step \\2\n");

  /** In the order of files, and of lines within each. */
  public static List<Step> in(Sources solution) {
    return solution.files().entrySet().stream()
        .flatMap(file ->
            MARKED
                .matcher(file.getValue())
                .results()
                .map(match ->
                    new Step(
                        Integer.parseInt(match.group(2)),
                        match.group(3),
                        file.getKey(),
                        match.group(1),
                        match.group(4),
                        match.start(),
                        match.end())))
        .toList();
  }

  /** Whether it is code in a method, and not a resource's lines or an annotated declaration. */
  boolean isStatements() {
    return Sources.isJava(file) && !code.stripLeading().startsWith("@");
  }

  /** The sources with this step, marks and all, replaced. Steps after it in the file move. */
  public Sources replace(Sources sources, String replacement) {
    String text = sources.files().getOrDefault(file, "");
    return sources.with(file, text.substring(0, start) + replacement + text.substring(end));
  }
}
