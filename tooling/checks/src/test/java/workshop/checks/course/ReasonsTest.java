package workshop.checks.course;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import workshop.checks.course.Reasons.Reason;
import workshop.workspace.Workspace;

class ReasonsTest {
  private record Written(String name, String title, List<String> checkSources) implements Lesson {}

  @Test
  void aBehavioursWordsAreFoundThroughTheMethodsThatItCalls() {
    String source =
        """
        class Check {
          void judge() {
            run.behaviour("first", this::first);
            run.behaviour("second", () -> { throw seen("").expected("Two.").why("Second."); });
            drills(run).require("nothing is lost", first());
          }
          void first() {
            first();
            throw seen("x").expected("%d of them", 3).why("It " + "matters.");
          }
        }
        """;
    Lesson lesson = new Written("any", "Any", List.of(source));
    assertThat(Reasons.of(lesson, "first")).containsExactly(new Reason("", "It matters."));
    assertThat(Reasons.of(lesson, "second")).containsExactly(new Reason("Two.", "Second."));
    assertThat(Reasons.of(lesson, "drills: nothing is lost")).hasSize(1);
    assertThat(Reasons.of(lesson, "third")).isEmpty();
  }

  /** Fails if checks come to be written in a way that this cannot follow. */
  @Test
  void nineInTenBehavioursOfTheCourseHaveAReason() {
    Pattern named = Pattern.compile("\\.behaviour\\(\\s*\"((?:[^\"\\\\]|\\\\.)*)\",");
    List<String> without = new ArrayList<>();
    int all = 0;
    for (Exercise exercise : Course.in(Workspace.current().root()).withChecks()) {
      String source = String.join("\n", exercise.check().files().values());
      for (MatchResult name : named.matcher(source).results().toList()) {
        all++;
        if (Reasons.of(exercise, name.group(1).translateEscapes()).isEmpty()) {
          without.add(exercise + ": " + name.group(1));
        }
      }
    }
    assertThat(without).hasSizeLessThan(all / 10);
  }
}
