package workshop.checks.course;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * One of a README's hints. It has a part for each step, from a paragraph that starts with {@code
 * **Step 2.**} to the next such paragraph.
 */
public record Hint(String markdown) {
  private static final Pattern PART =
      Pattern.compile("(?ms)^\\*\\*Step (\\d{1,2})\\.\\*\\*(.*?)(?=^\\*\\*Step \\d|\\z)");

  /** The steps that have a part, in the order of the parts. */
  public List<Integer> steps() {
    return PART.matcher(markdown).results().map(part -> Integer.valueOf(part.group(1))).toList();
  }

  public Optional<String> forStep(int step) {
    return PART.matcher(markdown)
        .results()
        .filter(part -> Integer.parseInt(part.group(1)) == step)
        .map(part -> part.group(2).strip())
        .findFirst();
  }
}
