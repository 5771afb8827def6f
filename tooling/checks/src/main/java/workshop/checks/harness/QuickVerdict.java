package workshop.checks.harness;

import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicReference;
import workshop.checks.course.Exercise;
import workshop.checks.course.Sources;
import workshop.checks.verdict.Verdict;

/** A check that is cancelled when its drills begin. To pass it is not to pass the exercise. */
public final class QuickVerdict {
  private QuickVerdict() {}

  public static Verdict of(Examiner examiner, Exercise exercise, Sources sources) {
    AtomicReference<Verdict> quick = new AtomicReference<>();
    try {
      return examiner.judge(
          exercise,
          sources,
          new Conditions(() -> quick.get() != null, null, drilling -> quick.set(drilling.quick())));
    } catch (CancellationException e) {
      Verdict verdict = quick.get();
      if (verdict == null) {
        throw e;
      }
      return verdict;
    }
  }
}
