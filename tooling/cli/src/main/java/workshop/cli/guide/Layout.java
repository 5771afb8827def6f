package workshop.cli.guide;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import workshop.checks.course.Exercise;
import workshop.checks.course.Lesson;
import workshop.checks.verdict.Drilling;
import workshop.checks.verdict.Style;
import workshop.checks.verdict.Verdict;
import workshop.checks.verdict.VerdictText;
import workshop.checks.verdict.VerdictText.Detail;
import workshop.cli.Pages;

/** The guided mode's main view, cut down until it fits the window. */
record Layout(Pages pages, int height, Optional<String> roomStatus) {
  private static final String OUTPUT_KEY = "o output";
  private static final List<String> KEYS =
      List.of(
          "n next",
          "h hint",
          OUTPUT_KEY,
          "l list",
          "r run",
          "s solution",
          "t task",
          "x reset",
          "q quit");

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

  static List<String> wholeTask(Pages pages, Exercise exercise) {
    return spaced(
        List.of(
            List.of(pages.title(exercise)),
            pages.idea(exercise),
            pages.steps(exercise),
            pages.given(exercise),
            pages.filesToOpen(exercise)));
  }

  /**
   * The note is the answer to the last key, such as a hint. It is left out if it would push the
   * diagnosis out of the window.
   */
  List<String> of(Watcher.Report report, List<String> note) {
    Verdict verdict = report.verdict();
    Drilling drilling = report.drilling();
    List<List<String>> candidates;
    if (drilling != null) {
      candidates = duringDrills(report, drilling, note);
    } else if (verdict != null && verdict.passed()) {
      candidates = afterPass(report, verdict, note);
    } else {
      candidates = withTask(report, note);
    }
    return candidates.stream().filter(this::fits).findFirst().orElse(candidates.getLast());
  }

  boolean hasRoomFor(Watcher.Report report, List<String> note) {
    return of(report, note).containsAll(packed(List.of(note)));
  }

  /** The drills' bar comes last, where the screen can redraw it alone. */
  private List<List<String>> duringDrills(
      Watcher.Report report, Drilling drilling, List<String> note) {
    List<String> title = List.of(pages.title(report.exercise()));
    List<String> begun = List.of(pages.drillsHaveBegun());
    List<String> quick = join(pages.behaviours(drilling.quick()), begun);
    List<String> footer = footer(report);
    List<String> bar = List.of(pages.drillsBar(drilling));
    return List.of(
        spaced(List.of(title, quick, note, footer, bar)),
        spaced(List.of(title, quick, footer, bar)),
        spaced(List.of(title, begun, footer, bar)));
  }

  private List<List<String>> afterPass(Watcher.Report report, Verdict verdict, List<String> note) {
    Exercise exercise = report.exercise();
    boolean last = pages.context().nextAfter(exercise).isEmpty();
    String next = last ? " Every exercise is done." : " Press r to run it, or n for the next one.";
    List<String> title = List.of(pages.title(exercise));
    List<String> learnt = pages.learnt(exercise);
    List<String> outcome = List.of(pages.outcome(exercise, verdict) + next);
    List<String> footer = footer(report);
    return List.of(
        spaced(List.of(title, pages.behaviours(verdict), learnt, outcome, note, footer)),
        spaced(List.of(title, learnt, outcome, note, footer)),
        spaced(List.of(title, learnt, outcome, footer)));
  }

  private List<List<String>> withTask(Watcher.Report report, List<String> note) {
    Exercise exercise = report.exercise();
    String name = pages.title(exercise);
    List<String> title = List.of(name);
    List<String> lessTask = List.of(name + style().faint("   (t shows the whole task)"));
    List<String> lessVerdict = List.of(name + style().faint("   (v shows the whole verdict)"));
    List<String> idea = pages.idea(exercise);
    List<String> steps = pages.steps(exercise);
    List<String> given = pages.given(exercise);
    List<String> files = pages.filesToOpen(exercise);
    Set<Detail> details = EnumSet.allOf(Detail.class);
    List<String> whole = status(report, true, details);
    List<String> brief = status(report, false, details);
    List<String> footer = footer(report);

    List<List<String>> candidates =
        new ArrayList<>(
            List.of(
                spaced(List.of(title, idea, steps, given, files, whole, note, footer)),
                spaced(List.of(title, idea, steps, given, files, brief, note, footer)),
                spaced(List.of(lessTask, steps, given, files, whole, note, footer)),
                spaced(List.of(lessTask, steps, given, files, brief, note, footer)),
                packed(List.of(lessTask, steps, given, files, brief, note, footer)),
                packed(List.of(lessTask, steps, files, brief, note, footer)),
                spaced(List.of(lessTask, files, whole, note, footer)),
                spaced(List.of(lessTask, files, brief, note, footer)),
                spaced(List.of(lessTask, whole, note, footer)),
                spaced(List.of(lessTask, brief, note, footer)),
                packed(List.of(lessTask, brief, note, footer))));
    if (!note.isEmpty()) {
      details.remove(Detail.PRINTED);
      candidates.add(packed(List.of(lessVerdict, status(report, false, details), note, footer)));
      candidates.addAll(withTask(report, List.of()));
      return candidates;
    }
    for (Detail leastUseful : new TreeSet<>(List.of(Detail.values())).descendingSet()) {
      details.remove(leastUseful);
      List<List<String>> blocks = List.of(lessVerdict, status(report, false, details), footer);
      candidates.add(spaced(blocks));
      candidates.add(packed(blocks));
    }
    candidates.add(packed(List.of(status(report, false, details), List.of(keys(report)))));
    return candidates;
  }

  private List<String> status(Watcher.Report report, boolean everyBehaviour, Set<Detail> details) {
    Verdict verdict = report.verdict();
    if (verdict == null) {
      return report.problem() == null ? List.of("Checking...") : report.problem().lines().toList();
    }
    VerdictText text = new VerdictText(style(), pages.width());
    return join(
        everyBehaviour
            ? pages.behaviours(verdict)
            : verdict.stoppedAt().map(text::line).stream().toList(),
        text.diagnosis(verdict, details));
  }

  private List<String> footer(Watcher.Report report) {
    return footer(keys(report));
  }

  private List<String> footer(String keys) {
    return join(roomStatus.stream().toList(), List.of(pages.progressBar(), keys));
  }

  List<String> of(Lesson incident, List<String> note) {
    String keys = keys(Stream.of("n next", "l list", "q quit"));
    return spaced(List.of(pages.invitationTo(incident), note, footer(keys)));
  }

  private String keys(Watcher.Report report) {
    return keys(KEYS.stream().filter(key -> !key.equals(OUTPUT_KEY) || !report.output().isEmpty()));
  }

  private String keys(Stream<String> keys) {
    return keys.map(key -> style().bold(key.substring(0, 1)) + key.substring(1))
        .collect(joining("  "));
  }

  /** With no blank line anywhere. */
  private static List<String> packed(List<List<String>> blocks) {
    return blocks.stream().flatMap(List::stream).filter(not(String::isEmpty)).toList();
  }

  private static List<String> join(List<String> first, List<String> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }

  private boolean fits(List<String> lines) {
    int rows = 0;
    for (String line : lines) {
      rows += 1 + Math.max(0, Screen.columnsOf(line) - 1) / (pages.width() + 1);
    }
    return rows <= height;
  }

  private Style style() {
    return pages.context().style();
  }
}
