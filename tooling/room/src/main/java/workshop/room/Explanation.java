package workshop.room;

import java.util.List;
import workshop.checks.course.Exercise;
import workshop.checks.course.Lesson;
import workshop.checks.course.Prose;
import workshop.checks.course.Reasons;
import workshop.checks.verdict.Behaviour;
import workshop.checks.verdict.Style;

/**
 * What to project about a behaviour that fails.
 *
 * @param behaviour its name, if the instructor's check has it. Any other is an attendee's own text
 * @param takeaway the lesson's own summary; empty if it has none
 */
record Explanation(String behaviour, List<Reasons.Reason> reasons, String takeaway) {
  private static final int MOST_REASONS = 3;
  private static final int ONE_LINE = 10_000;

  static Explanation of(Lesson lesson, String behaviour) {
    if (behaviour.equals(Behaviour.COMPILES)) {
      return new Explanation(
          behaviour,
          List.of(),
          "The program does not compile. Fix the first error first: the verdict shows its line.");
    }
    return new Explanation(
        Reasons.isNamedIn(lesson, behaviour)
            ? behaviour
            : "a behaviour that this copy of the course lacks",
        Reasons.of(lesson, behaviour).stream().limit(MOST_REASONS).toList(),
        lesson instanceof Exercise exercise
            ? String.join(" ", Prose.fromMarkdown(exercise.task().learnt(), ONE_LINE, Style.PLAIN))
            : "Find the cause before you repair. The runbook leads there from the symptom, and"
                + " `./workshop incident hint` gives a hint.");
  }
}
