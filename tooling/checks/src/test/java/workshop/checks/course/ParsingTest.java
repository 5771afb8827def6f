package workshop.checks.course;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import workshop.checks.verdict.Style;

class ParsingTest {
  @Provide
  Arbitrary<List<String>> words() {
    return Arbitraries.strings()
        .alpha()
        .ofMinLength(1)
        .ofMaxLength(12)
        .list()
        .ofMinSize(1)
        .ofMaxSize(14);
  }

  @Property(seed = "1", tries = 200)
  void wrappingKeepsEveryWordWithinTheWidth(
      @ForAll("words") List<String> words, @ForAll @IntRange(min = 12, max = 80) int width) {
    List<String> lines = Prose.wrap(String.join("  \n", words), width);

    assertThat(String.join(" ", lines)).isEqualTo(String.join(" ", words));
    assertThat(lines).allMatch(line -> line.length() <= width);
  }

  @Example
  void codeKeepsItsBackticksAndStaysOnOneLineIfItFits() {
    String markdown =
        "**Join** the group `group`, then run `ls -l $HOME` or `a very long command`.";

    assertThat(Prose.fromMarkdown(markdown, 15, Style.PLAIN))
        .containsExactly(
            "Join the group",
            "`group`, then",
            "run",
            "`ls -l $HOME`",
            "or `a very long",
            "command`.");
    assertThat(Prose.fromMarkdown(markdown, 15, Style.COLOUR))
        .endsWith(
            Style.COLOUR.code("`ls -l $HOME`"),
            "or " + Style.COLOUR.code("`a very long"),
            Style.COLOUR.code("command`") + ".");
  }

  @Property(seed = "2", tries = 100)
  void aTaskGivesBackItsStepsAndHints(
      @ForAll("words") List<String> steps, @ForAll("words") List<String> hints) {
    StringBuilder readme = new StringBuilder("# 01: Title\n\nThe idea.\n\n## Steps\n\n");
    for (int i = 0; i < steps.size(); i++) {
      readme.append(i + 1).append(". Do\n   ").append(steps.get(i)).append('\n');
    }
    readme.append("\n## Hints\n\n");
    hints.forEach(hint ->
        readme.append("<details>\n<summary>Hint</summary>\n\n" + hint + "\n\n</details>\n"));

    assertThat(Task.parse(readme + "\n## What you learnt\n\nThis.\n"))
        .isEqualTo(
            new Task(
                "Title",
                "The idea.",
                "",
                steps.stream().map(step -> "Do " + step).toList(),
                "",
                hints.stream().map(Hint::new).toList(),
                "This."));
  }

  @Property(seed = "5", tries = 100)
  void aHintGivesBackEachStepsPart(@ForAll("words") List<String> words) {
    List<String> parts =
        words.stream().map(word -> word + "\n\n```java\n// Step 1\n" + word + "\n```").toList();
    StringBuilder markdown = new StringBuilder();
    for (int step = 1; step <= parts.size(); step++) {
      markdown.append("**Step " + step + ".** " + parts.get(step - 1) + "\n\n");
    }
    Hint hint = new Hint(markdown.toString());

    assertThat(hint.steps().stream().flatMap(step -> hint.forStep(step).stream())).isEqualTo(parts);
    assertThat(hint.forStep(parts.size() + 1)).isEmpty();
  }

  @Property(seed = "3", tries = 100)
  void stepsAreFoundBetweenTheirMarks(@ForAll("words") List<String> bodies) {
    StringBuilder source = new StringBuilder();
    for (int i = 1; i <= bodies.size(); i++) {
      source.append(
          "given\n  // Step "
              + i
              + ": Title\n"
              + bodies.get(i - 1)
              + "\n  // End of step "
              + i
              + "\n");
    }

    assertThat(
            Step.in(
                new Sources(Path.of(""), "", new TreeMap<>()).with("A.java", source.toString())))
        .extracting(step -> step.code().strip())
        .isEqualTo(bodies);
  }

  @Property(seed = "4", tries = 50)
  void anExerciseIsFoundHoweverItIsTyped(@ForAll @IntRange(min = 1, max = 99) int number) {
    Exercise exercise =
        new Exercise(String.format(Locale.ROOT, "%02d-some-name", number), Path.of(""));
    Course course = new Course(List.of(new Exercise("00-other", Path.of("")), exercise));

    assertThat(
            List.of(
                "" + number,
                " " + exercise.number(),
                "Some-Name",
                "exercises/" + exercise + "/",
                "exercises\\" + exercise))
        .allSatisfy(typed -> assertThat(course.find(typed)).isEqualTo(exercise));
  }

  @Example
  void aNumberThatTwoExercisesHaveChoosesNeither() {
    Exercise ours = new Exercise("18-ours", Path.of(""));
    Course course = new Course(List.of(ours, new Exercise("18-theirs", Path.of(""))));

    assertThatThrownBy(() -> course.find("18")).hasMessageContainingAll("18-ours", "18-theirs");
    assertThat(course.find("18-ours")).isEqualTo(ours);
  }
}
