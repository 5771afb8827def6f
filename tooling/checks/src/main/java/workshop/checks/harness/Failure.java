package workshop.checks.harness;

import java.util.List;
import java.util.Locale;
import workshop.checks.verdict.Behaviour.Status;
import workshop.checks.verdict.Diagnosis;

/**
 * Ends a behaviour. It reads {@code throw seen(...).expected(...).why(...).lookAt(...)}, and the
 * types see to it that no part is left out.
 */
public final class Failure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final Status status;
  private final transient Diagnosis diagnosis;

  Failure(Status status, Diagnosis diagnosis) {
    super(diagnosis.seen(), null, false, false);
    this.status = status;
    this.diagnosis = diagnosis;
  }

  public static Seen seen(String format, Object... values) {
    return new Seen(format(format, values));
  }

  /** For a step that is not written yet. The harness itself reports a call to Todo.step. */
  public static Failure toDo(int step, String title, String look) {
    return new Failure(
        Status.TO_DO, new Diagnosis(format("Step %d is next: %s.", step, title), "", "", look));
  }

  public Failure showing(List<String> evidence) {
    return new Failure(status, diagnosis.withEvidence(evidence));
  }

  public Failure withOutput(List<String> output) {
    return new Failure(status, diagnosis.withOutput(output));
  }

  /** The same, where all that was seen is that a wait ran out. */
  public Failure timedOut() {
    return new Failure(Status.TIMED_OUT, diagnosis);
  }

  static Diagnosis withLook(Diagnosis old, String look) {
    return new Diagnosis(old.seen(), old.expected(), old.why(), look)
        .withEvidence(old.evidence())
        .withPrinted(old.printed())
        .withOutput(old.output());
  }

  Status status() {
    return status;
  }

  Diagnosis diagnosis() {
    return diagnosis;
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private static String format(String format, Object... values) {
    return String.format(Locale.ROOT, format, values);
  }

  public record Seen(String seen) {
    public Expected expected(String format, Object... values) {
      return new Expected(seen, format(format, values));
    }
  }

  public record Expected(String seen, String expected) {
    public Explained why(String why) {
      return new Explained(seen, expected, why);
    }
  }

  public record Explained(String seen, String expected, String why) {
    public Failure lookAt(String look) {
      return new Failure(Status.FAILED, new Diagnosis(seen, expected, why, look));
    }
  }
}
