package workshop.checks.course;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import workshop.support.SetupException;

/**
 * An exercise's README, in its parts. Each part is Markdown.
 *
 * @param guide the link to its page in the guide, relative to the README; empty if it has none
 * @param given the declarations that the steps use; empty if it shows none
 */
public record Task(
    String title,
    String idea,
    String guide,
    List<String> steps,
    String given,
    List<Hint> hints,
    String learnt) {
  private static final Pattern GUIDE = Pattern.compile("(?m)^Guide: \\[[^]]*]\\(([^)\\s]+)\\).*");
  private static final Pattern HEADING = Pattern.compile("(?s)\\A# \\d+: ([^\n]+)\n(.*?)\n## ");
  private static final Pattern STEP = Pattern.compile("(?ms)^\\d+\\. (.*?)(?=^\\d+\\. |\\z)");
  private static final Pattern HINT = Pattern.compile("(?s)</summary>(.*?)</details>");

  /** From a small hint to nearly the code. */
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
        GUIDE.matcher(heading.group(2)).replaceFirst("").strip(),
        all(GUIDE, heading.group(2)).stream().findFirst().orElse(""),
        all(STEP, section(markdown, "Steps")).stream()
            .map(step -> step.replaceAll("\\s+", " "))
            .toList(),
        optionalSection(markdown, "Given").orElse(""),
        all(HINT, section(markdown, "Hints")).stream().map(Hint::new).toList(),
        section(markdown, "What you learnt"));
  }

  private static String section(String markdown, String name) {
    return optionalSection(markdown, name)
        .orElseThrow(() -> new IllegalArgumentException("no section " + name));
  }

  private static Optional<String> optionalSection(String markdown, String name) {
    return all(Pattern.compile("(?ms)^## " + name + " *$(.*?)(?=^## |\\z)"), markdown).stream()
        .findFirst();
  }

  private static List<String> all(Pattern pattern, String text) {
    List<String> found = new ArrayList<>();
    for (Matcher match = pattern.matcher(text); match.find(); ) {
      found.add(match.group(1).strip());
    }
    return found;
  }
}
