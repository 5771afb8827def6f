package workshop.checks.verdict;

import org.jspecify.annotations.Nullable;

/** One named thing that a program must do, and whether it did. */
public record Behaviour(String name, Status status, @Nullable Diagnosis diagnosis) {
  /** The only behaviour in the verdict on a program that does not compile. */
  public static final String COMPILES = "compiles";

  /** What the name of a check's drills begins with. */
  public static final String DRILLS = "drills: ";

  public enum Status {
    PASSED,
    FAILED,
    /** It failed because a wait ran out, which says less than a wrong result does. */
    TIMED_OUT,
    /** The program came to a step that is not written yet. */
    TO_DO,
    /** It builds on an earlier behaviour, which did not pass. */
    NOT_REACHED
  }
}
