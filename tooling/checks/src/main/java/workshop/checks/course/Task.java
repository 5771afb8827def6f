package workshop.checks.course;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import workshop.support.SetupException;

/** An exercise's README, in its parts. Each part is Markdown. */
public record Task(String title, String idea, List<String> steps, List<Hint> hints, String learnt) {
  private static final Pattern HEADING = Pattern.compile("(?s)\\A# \\d+: ([^\n]+)\n(.*?)\n## ");
  private static final Pattern STEP = Pattern.compile("(?ms)^\\d+\\. (.*?)(?=^\\d+\\. |\\z)");
  private static final Pattern HINT = Pattern.compile("(?s)</summary>(.*?)</details>");

  /** From a nudge to nearly the code. */
  public List<String> hintsFor(int step) {
    return hints.stream().flatMap(hint -> hint.forStep(step).stream()).toList();
  }

  static Task read(Path readme) {
    try {
      return parse(Sources.textOf(readme));
    } catch (IOException | IllegalArgumentException e) {
      throw new SetupException(
          readme + " is missing or has lost a heading.",
          "Restore it, with git checkout or from the download.");
    }
  }

  static Task parse(String markdown) {
    Matcher heading = HEADING.matcher(markdown);
    if (!heading.find()) {
      throw new IllegalArgumentException("no title");
    }
    return new Task(
        heading.group(1).strip(),
        heading.group(2).strip(),
        all(STEP, section(markdown, "Steps")).stream()
            .map(step -> step.replaceAll("\\s+", " "))
            .toList(),
        all(HINT, section(markdown, "Hints")).stream().map(Hint::new).toList(),
        section(markdown, "What you learnt"));
  }

  private static String section(String markdown, String name) {
    List<String> found =
        all(Pattern.compile("(?ms)^## " + name + " *$(.*?)(?=^## |\\z)"), markdown);
    if (found.isEmpty()) {
      throw new IllegalArgumentException("no section " + name);
    }
    return found.get(0);
  }

  private static List<String> all(Pattern pattern, String text) {
    List<String> found = new ArrayList<>();
    for (Matcher match = pattern.matcher(text); match.find(); ) {
      found.add(match.group(1).strip());
    }
    return found;
  }
}
