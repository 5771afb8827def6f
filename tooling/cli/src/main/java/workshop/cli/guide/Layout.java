package workshop.cli.guide;

import java.util.ArrayList;
import java.util.List;
import org.jline.utils.AttributedString;
import workshop.checks.course.Exercise;
import workshop.checks.verdict.Style;
import workshop.checks.verdict.Verdict;
import workshop.checks.verdict.VerdictText;
import workshop.cli.Pages;

/** The guided mode's main view, cut down until it fits the window. */
record Layout(Pages pages, int height) {
  private static final List<String> KEYS =
      List.of("n next", "h hint", "l list", "r run", "s solution", "t task", "x reset", "q quit");

  /** The blocks that are not empty, with a blank line between each two. */
  static List<String> spaced(List<List<String>> blocks) {
    List<String> lines = new ArrayList<>();
    for (List<String> block : blocks) {
      if (!block.isEmpty() && !lines.isEmpty()) {
        lines.add("");
      }
      lines.addAll(block);
    }
    return lines;
  }

  /** The note is the answer to the last key, such as a hint. */
  List<String> of(Watcher.Report report, List<String> note) {
    Exercise exercise = report.exercise();
    Verdict verdict = report.verdict();
    boolean passed = verdict != null && verdict.passed();
    List<String> title = List.of(pages.title(exercise));
    List<String> abridged =
        passed
            ? title
            : List.of(pages.title(exercise) + style().faint("   (t shows the whole task)"));
    List<String> idea = passed ? List.of() : pages.idea(exercise);
    List<String> steps = passed ? List.of() : pages.steps(exercise);
    List<String> files = passed ? List.of() : pages.filesToOpen(exercise);
    List<String> whole = status(report, false);
    List<String> brief = status(report, true);
    List<String> footer = List.of(pages.progressBar(), keys());

    // The steps go first, because they are also in the stub's comments.
    List<List<String>> candidates =
        List.of(
            spaced(List.of(title, idea, steps, files, whole, note, footer)),
            spaced(List.of(title, idea, steps, files, brief, note, footer)),
            spaced(List.of(abridged, idea, files, whole, note, footer)),
            spaced(List.of(abridged, idea, files, brief, note, footer)),
            spaced(List.of(abridged, files, whole, note, footer)),
            spaced(List.of(abridged, whole, note, footer)),
            spaced(List.of(abridged, brief, note, footer)));
    return candidates.stream()
        .filter(this::fits)
        .findFirst()
        .orElse(candidates.get(candidates.size() - 1));
  }

  private List<String> status(Watcher.Report report, boolean brief) {
    Verdict verdict = report.verdict();
    if (verdict == null) {
      return report.problem() == null ? List.of("Checking...") : report.problem().lines().toList();
    }
    VerdictText text = new VerdictText(style(), pages.width());
    List<String> lines = new ArrayList<>();
    verdict.behaviours().stream()
        .filter(behaviour -> !brief || behaviour.diagnosis() != null)
        .forEach(behaviour -> lines.add(text.line(behaviour)));
    lines.addAll(text.diagnosis(verdict));
    if (!verdict.passed()) {
      return lines;
    }
    boolean last =
        pages.desk().progress().nextAfter(report.exercise(), pages.desk().course()).isEmpty();
    String next = last ? " Every exercise is done." : " Press r to run it, or n for the next one.";
    return spaced(
        List.of(
            lines,
            pages.learnt(report.exercise()),
            List.of(pages.outcome(report.exercise(), verdict) + next)));
  }

  private String keys() {
    return String.join(
        "  ",
        KEYS.stream().map(key -> style().bold(key.substring(0, 1)) + key.substring(1)).toList());
  }

  private boolean fits(List<String> lines) {
    int rows = 0;
    for (String line : lines) {
      rows +=
          1 + Math.max(0, AttributedString.fromAnsi(line).columnLength() - 1) / (pages.width() + 1);
    }
    return rows <= height;
  }

  private Style style() {
    return pages.desk().style();
  }
}
