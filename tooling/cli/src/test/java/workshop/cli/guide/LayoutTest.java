package workshop.cli.guide;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import workshop.checks.course.Course;
import workshop.checks.course.Exercise;
import workshop.checks.course.Progress;
import workshop.checks.verdict.Behaviour;
import workshop.checks.verdict.Behaviour.Status;
import workshop.checks.verdict.Diagnosis;
import workshop.checks.verdict.Drilling;
import workshop.checks.verdict.Style;
import workshop.checks.verdict.Verdict;
import workshop.cli.CommandContext;
import workshop.cli.Pages;
import workshop.workspace.Workspace;

class LayoutTest {
  /** What a window of 80 columns gives. */
  private static final int WIDTH = 79;

  private static final List<Behaviour> QUICK =
      IntStream.range(0, 7)
          .mapToObj(i -> new Behaviour("quick " + i, Status.PASSED, null))
          .toList();
  private static final List<String> TIMELINE =
      IntStream.range(10, 24).mapToObj(i -> "poll   %-60s   <- ".formatted(i) + "x").toList();
  private static final Diagnosis STORY =
      new Diagnosis(
              "Stopped in a batch, " + "and so on, ".repeat(7) + "it lost 2 payments.",
              "Every payment is booked. ".repeat(4),
              "It matters in production. ".repeat(8),
              "Step 2: the commit.")
          .withEvidence(TIMELINE)
          .withOutput(List.of("Booked"));

  private Pages pages;
  private Exercise exercise;

  @BeforeEach
  void withNoProgress(@TempDir Path state) {
    Workspace workspace = Workspace.current().withState(state);
    Course course = Course.in(workspace.root());
    pages =
        new Pages(new CommandContext(workspace, course, new Progress(state), Style.PLAIN), WIDTH);
    exercise = course.find("9");
  }

  @Test
  void aWholeStoryStaysInTheWindowWhateverElseMustGo() {
    Watcher.Report report = failing(STORY);
    List<String> longHint = Collections.nCopies(9, "a hint");

    for (int height = 18; height <= 60; height++) {
      for (List<String> note : List.of(List.<String>of(), longHint)) {
        assertThat(new Layout(pages, height, Optional.empty()).of(report, note))
            .hasSizeLessThanOrEqualTo(height)
            .anyMatch(line -> line.contains("Seen      Stopped in a batch"))
            .containsSequence(TIMELINE.stream().map(line -> "  | " + line).toList())
            .anyMatch(line -> line.endsWith("q quit"));
      }
    }
    Layout usual = new Layout(pages, 24, Optional.empty());
    assertThat(String.join("\n", usual.of(report, List.of())))
        .contains("Step 2: the commit.", "v shows the whole verdict")
        .doesNotContain("It matters");
    assertThat(usual.hasRoomFor(report, longHint)).isFalse();
    assertThat(new Layout(pages, 60, Optional.empty()).hasRoomFor(report, longHint)).isTrue();
  }

  @Test
  void theIntroductionGoesBeforeTheSteps() {
    Watcher.Report report = failing(new Diagnosis("Step 1 is next.", "", "", "A.java:1."));
    List<String> shown = new ArrayList<>();

    for (int height = 80; height >= 10; height--) {
      List<String> lines = new Layout(pages, height, Optional.empty()).of(report, List.of());
      shown.add(
          (lines.containsAll(pages.idea(exercise)) ? "introduction, " : "")
              + (lines.containsAll(pages.steps(exercise)) ? "steps" : "neither"));
    }

    assertThat(shown.stream().distinct())
        .containsExactly("introduction, steps", "steps", "neither");
  }

  @Test
  void theScreenNamesTheGuidePageAndShowsTheGivenTypes() {
    Watcher.Report report = failing(new Diagnosis("Step 1 is next.", "", "", "A.java:1."));

    assertThat(new Layout(pages, 50, Optional.empty()).of(report, List.of()))
        .anyMatch(line -> line.matches("Read .*docs.guide.6-2-at-least-once.md and open"))
        .containsSequence("Given", "record Payment(String id, String account, long cents)")
        .noneMatch(line -> line.contains("Guide:"));
  }

  @Test
  void theKeyForTheOutputIsOfferedWhenThereIsSome() {
    Layout layout = new Layout(pages, 24, Optional.empty());

    assertThat(layout.of(failing(STORY), List.of()))
        .anyMatch(line -> line.contains("o output"))
        .allMatch(line -> line.length() <= WIDTH);
    assertThat(layout.of(failing(STORY.withOutput(List.of())), List.of()))
        .noneMatch(line -> line.contains("o output"));
  }

  @Test
  void duringDrillsOnlyTheLastLineChangesAndNothingPassesYet() {
    List<String> begun = drilling(0, 0);
    List<String> later = drilling(5, 10);

    assertThat(later).contains("  pass   quick 6").noneMatch(line -> line.contains("passes"));
    assertThat(later).last().asString().matches("Drills \\[#{17}-{17}] 5 of 10");
    assertThat(later.subList(0, later.size() - 1)).isEqualTo(begun.subList(0, begun.size() - 1));
  }

  @Test
  void thePagerCutsLongLinesIntoRowsAndLosesNothing() {
    assertThat(Pager.rowsOf(List.of("a".repeat(25), "", "\tb", "日本語".repeat(2)), 10))
        .containsExactly("a".repeat(10), "a".repeat(10), "aaaaa", "", "    b", "日本語日本", "語");
  }

  private List<String> drilling(int done, int total) {
    Drilling drilling = new Drilling(new Verdict(QUICK), done, total);
    return new Layout(pages, 24, Optional.empty())
        .of(new Watcher.Report(exercise, drilling, null, null), List.of());
  }

  private Watcher.Report failing(Diagnosis diagnosis) {
    List<Behaviour> behaviours = new ArrayList<>(QUICK);
    behaviours.add(new Behaviour("survives the drills", Status.FAILED, diagnosis));
    return new Watcher.Report(exercise, null, new Verdict(behaviours), null);
  }
}
