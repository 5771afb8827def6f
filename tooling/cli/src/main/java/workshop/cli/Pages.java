package workshop.cli;

import static java.util.function.Predicate.not;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import workshop.checks.course.Exercise;
import workshop.checks.course.Hint;
import workshop.checks.course.Lesson;
import workshop.checks.course.Progress;
import workshop.checks.course.Prose;
import workshop.checks.course.Reset;
import workshop.checks.course.Sources;
import workshop.checks.course.Stub;
import workshop.checks.course.Syllabus;
import workshop.checks.course.Task;
import workshop.checks.verdict.Drilling;
import workshop.checks.verdict.Style;
import workshop.checks.verdict.Verdict;
import workshop.checks.verdict.VerdictText;
import workshop.incidents.IncidentFolder;
import workshop.support.TerminalText;

/** What the attendee reads, as lines. The commands and the guided mode show the same ones. */
public record Pages(CommandContext context, int width) {
  private static final int DIFF_CONTEXT = 2;
  private static final int BAR_LENGTH = 34;

  Pages(CommandContext context) {
    this(context, CommandContext.WIDTH);
  }

  public String title(Exercise exercise) {
    return style().bold(exercise.title());
  }

  public List<String> idea(Exercise exercise) {
    return Prose.fromMarkdown(exercise.task().idea(), width, style());
  }

  public List<String> steps(Exercise exercise) {
    List<String> lines = new ArrayList<>();
    int number = 1;
    for (String step : exercise.task().steps()) {
      String label = "  " + number++ + ". ";
      lines.addAll(
          Prose.labelled(label, Prose.fromMarkdown(step, width - label.length(), style())));
    }
    return lines;
  }

  /** Empty if the README shows no given types. */
  public List<String> given(Exercise exercise) {
    List<String> lines =
        new ArrayList<>(Prose.fromMarkdown(exercise.task().given(), width, style()));
    if (!lines.isEmpty()) {
      lines.add(0, style().bold("Given"));
    }
    return lines;
  }

  /** Each path is on its own line, so that a terminal can offer to open it. */
  public List<String> filesToOpen(Exercise exercise) {
    String heading =
        exercise.task().guide().isEmpty()
            ? style().bold("Open")
            : style().bold("Read ") + guidePage(exercise) + style().bold(" and open");
    List<String> lines = new ArrayList<>(List.of(heading));
    Stub.filesToEdit(exercise).forEach(file -> lines.add(CommandContext.shown(file)));
    return lines;
  }

  public List<String> behaviours(Verdict verdict) {
    return verdict.behaviours().stream().map(new VerdictText(style(), width)::line).toList();
  }

  /**
   * The last line is the outcome, for a script or a quick look.
   *
   * @param aboutOutput the program's whole output, or how to see it
   */
  public List<String> verdict(Exercise exercise, Verdict verdict, List<String> aboutOutput) {
    List<String> lines = new ArrayList<>(new VerdictText(style(), width).lines(verdict));
    if (!aboutOutput.isEmpty()) {
      lines.add("");
      lines.addAll(aboutOutput);
    }
    lines.add("");
    lines.add(outcome(exercise, verdict));
    return lines;
  }

  /** Empty unless the program failed and had printed something. */
  public List<String> output(Verdict verdict) {
    List<String> lines = new ArrayList<>();
    if (!verdict.output().isEmpty()) {
      lines.add(style().bold("The program's whole output"));
      verdict.output().forEach(line -> lines.add(TerminalText.printable(line)));
    }
    return lines;
  }

  public List<String> howToSeeOutput(Verdict verdict, String checkArguments) {
    return verdict.output().isEmpty()
        ? List.of()
        : List.of(
            "For the program's whole output: ./workshop check " + checkArguments + " --output");
  }

  public String drillsHaveBegun() {
    return style().pending("  ...    ") + "the drills have begun";
  }

  public String drillsBar(Drilling drilling) {
    String bar = "Drills " + bar(drilling.done(), drilling.total());
    return drilling.total() == 0 ? bar : bar + " " + drilling.done() + " of " + drilling.total();
  }

  public String outcome(Exercise exercise, Verdict verdict) {
    return verdict.passed()
        ? style().good(exercise.name() + " passes.")
        : style().pending(exercise.name() + " does not pass yet.");
  }

  public List<String> learnt(Exercise exercise) {
    return Prose.fromMarkdown(exercise.task().learnt(), width, style());
  }

  /** Moves on by one hint each time: among those of the step that is failing, if one is known. */
  public List<String> nextHint(Exercise exercise) {
    Task task = exercise.task();
    int step =
        context.progress().failingStep(exercise).stream()
            .filter(failing -> !task.hintsFor(failing).isEmpty())
            .findFirst()
            .orElse(Progress.WHOLE_EXERCISE);
    boolean whole = step == Progress.WHOLE_EXERCISE;
    List<String> hints =
        whole ? task.hints().stream().map(Hint::markdown).toList() : task.hintsFor(step);
    int number = context.progress().nextHint(exercise, step, hints.size());
    List<String> lines = new ArrayList<>();
    lines.add(
        style()
            .bold("Hint " + number + " of " + hints.size() + (whole ? "" : " for step " + step)));
    lines.addAll(Prose.fromMarkdown(hints.get(number - 1), width, style()));
    return lines;
  }

  public String listed(Lesson lesson) {
    if (!(lesson instanceof Exercise exercise)) {
      return "%-30s%s"
          .formatted("incident " + TerminalText.printable(lesson.name()), solved(lesson));
    }
    String state =
        switch (context.progress().stateOf(exercise)) {
          case TO_DO -> style().faint("to do");
          case STARTED -> style().pending("started");
          case EDITED -> style().pending("edited since it passed");
          case DONE -> style().good("done");
        };
    return "%-30s%s".formatted(exercise.name(), state)
        + (exercise.hasCheck() ? "" : style().faint(" (no check)"));
  }

  private String solved(Lesson incident) {
    return context.progress().isDone(incident)
        ? style().good("solved")
        : style().faint("not solved");
  }

  public String progressBar() {
    Syllabus syllabus = context.syllabus();
    List<? extends Lesson> all =
        syllabus.path().stream()
            .filter(lesson -> !(lesson instanceof Exercise exercise) || exercise.hasCheck())
            .toList();
    int done = (int) all.stream().filter(context.progress()::isDone).count();
    List<Lesson> besides = syllabus.incidents().stream().filter(not(all::contains)).toList();
    long solved = besides.stream().filter(context.progress()::isDone).count();
    return "%s %s of %s done".formatted(bar(done, all.size()), done, all.size())
        + (solved == 0 ? "" : ", and %s of %s incidents".formatted(solved, besides.size()));
  }

  /** An incident in a course list. It runs in a terminal of its own. */
  public List<String> invitationTo(Lesson incident) {
    return List.of(
        style().bold("Incident: " + TerminalText.printable(incident.title())),
        "",
        context.progress().isDone(incident)
            ? style().good("You have solved it.") + " To do it again, run:"
            : "You are on call. In another terminal, run:",
        "  ./workshop incident start " + TerminalText.printable(incident.name()),
        "",
        "It prints what to do next. Read docs/guide/7-1-on-call.md first.");
  }

  /** Each symptom, and under it the incidents that begin with it. */
  public List<String> incidents() {
    Map<String, List<IncidentFolder>> bySymptom =
        IncidentFolder.allIn(context.workspace().root()).stream()
            .collect(
                Collectors.groupingBy(IncidentFolder::title, TreeMap::new, Collectors.toList()));
    List<String> lines = new ArrayList<>();
    bySymptom.forEach((symptom, incidents) -> {
      lines.add(style().bold(TerminalText.printable(symptom)));
      for (IncidentFolder incident : incidents) {
        lines.add("  %-28s%s".formatted(TerminalText.printable(incident.name()), solved(incident)));
      }
    });
    return lines;
  }

  /** It shrinks in a narrow window, as a line that wraps cannot be drawn over. */
  private String bar(int done, int total) {
    int length = Math.min(BAR_LENGTH, width / 2);
    int filled = length * Math.min(done, total) / Math.max(1, total);
    return "[" + style().good("#".repeat(filled)) + "-".repeat(length - filled) + "]";
  }

  public List<String> diffToSolution(Exercise exercise) {
    Sources attempt = exercise.attempt();
    List<String> lines = new ArrayList<>();
    Stub.completed(exercise)
        .files()
        .forEach((file, text) -> {
          if (!Sources.isJava(file)) {
            return;
          }
          List<String> yours = attempt.files().getOrDefault(file, "").lines().toList();
          String name = file.substring(file.lastIndexOf('/') + 1);
          UnifiedDiffUtils.generateUnifiedDiff(
                  "yours/" + name,
                  "solution/" + name,
                  yours,
                  DiffUtils.diff(yours, text.lines().toList()),
                  DIFF_CONTEXT)
              .forEach(line -> lines.add(coloured(TerminalText.printable(line))));
        });
    return lines.isEmpty() ? List.of("Your code is the same as the solution.") : lines;
  }

  /** Resets the exercise, and says where the attendee's version went. */
  public List<String> reset(Exercise exercise) {
    return Reset.of(exercise, context.workspace())
        .map(backup ->
            List.of(
                exercise.name() + " is a stub again. Your version is saved in",
                CommandContext.shown(backup)))
        .orElse(List.of(exercise.name() + " is already the untouched stub."));
  }

  private static String guidePage(Exercise exercise) {
    String link = exercise.task().guide();
    return link.contains(":")
        ? link
        : CommandContext.shown(exercise.folder().resolve(link.replaceFirst("#.*", "")).normalize());
  }

  private String coloured(String diffLine) {
    return diffLine.startsWith("+")
        ? style().good(diffLine)
        : diffLine.startsWith("-") ? style().bad(diffLine) : diffLine;
  }

  private Style style() {
    return context.style();
  }
}
