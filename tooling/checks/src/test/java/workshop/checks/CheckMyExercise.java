package workshop.checks;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Comparator;
import org.junit.jupiter.api.Test;
import workshop.checks.course.Course;
import workshop.checks.course.Exercise;
import workshop.checks.course.Progress;
import workshop.checks.course.Sources;
import workshop.checks.course.Stub;
import workshop.checks.harness.CheckBroker;
import workshop.checks.harness.Conditions;
import workshop.checks.harness.Examiner;
import workshop.checks.harness.QuickVerdict;
import workshop.checks.verdict.Verdict;
import workshop.support.Platform;
import workshop.workspace.Workspace;

/**
 * Run these from your IDE, after running ./workshop once. They check the exercise that you edited
 * last, or the one that the VM option {@code -Dexercise=NAME} names. "mvn verify" leaves them out.
 */
class CheckMyExercise {
  @Test
  void lastEdited() {
    check(Conditions.ORDINARY);
  }

  /** Set a breakpoint in your code, run this, and attach a debugger to the port that it prints. */
  @Test
  void lastEditedWithDebugger() {
    check(Conditions.debugging());
  }

  private static void check(Conditions conditions) {
    Platform.ignoreUsersLocale();
    // An IDE may copy Maven's setting of this, but the jars to use are the launcher's.
    System.clearProperty("workshop.build");
    Workspace workspace = Workspace.current();
    Progress progress = Progress.of(workspace);
    Exercise exercise = choose(Course.in(workspace.root()), progress);
    Sources sources = exercise.attempt();
    try (Examiner examiner = new Examiner(workspace, () -> broker(workspace))) {
      Verdict verdict;
      // The benchmark's baseline stops where the time that it is compared with does.
      if (Boolean.getBoolean("withoutDrills")) {
        verdict = QuickVerdict.of(examiner, exercise, sources);
      } else {
        verdict = examiner.judge(exercise, sources, conditions);
        progress.record(exercise, sources, verdict);
      }
      String report = exercise + "\n" + verdict + "\n";
      assertTrue(verdict.passed(), report);
      System.out.println(report);
    }
  }

  /** The benchmark's baseline brings its own broker. */
  private static CheckBroker broker(Workspace workspace) {
    String given = System.getProperty("broker");
    return given == null
        ? CheckBroker.local(workspace)
        : new CheckBroker(given, () -> true, () -> {});
  }

  private static Exercise choose(Course course, Progress progress) {
    String named = System.getProperty("exercise");
    if (named != null) {
      return course.find(named);
    }
    return course.exercises().stream()
        .filter(exercise -> progress.stateOf(exercise) != Progress.State.TO_DO)
        .max(Comparator.comparingLong(CheckMyExercise::lastSaved))
        .orElseGet(() -> progress.current(course.exercises()));
  }

  private static long lastSaved(Exercise exercise) {
    return Stub.filesToEdit(exercise).stream()
        .mapToLong(file -> file.toFile().lastModified())
        .max()
        .orElse(0);
  }
}
