package workshop.checks.harness;

import workshop.checks.build.Libraries;
import workshop.checks.build.Plugin;
import workshop.checks.course.Exercise;
import workshop.support.SetupException;
import workshop.support.TopicSpec;
import workshop.workspace.CourseTopics;
import workshop.workspace.Workspace;

/** What an exercise must do. It lies beside the solution, in {@code src/check/java}. */
public interface Check {
  /** States the behaviours, through {@link Run#behaviour}. */
  void judge(Run run);

  /** Shows the solution at work, for {@code ./workshop demo}. */
  void demonstrate(Demo demo);

  /** The topic of this name, as a {@code topics.txt} defines it. */
  static TopicSpec topic(String name) {
    return new CourseTopics(Workspace.current().root()).named(name);
  }

  static Check of(Exercise exercise, Libraries libraries) {
    if (!exercise.hasCheck()) {
      throw new SetupException(
          exercise.name() + " has no check, so there is no verdict.",
          "Run your program with: ./workshop run " + exercise.number());
    }
    return Plugin.load(Check.class, exercise.check(), exercise, libraries);
  }
}
