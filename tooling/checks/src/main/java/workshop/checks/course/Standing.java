package workshop.checks.course;

import java.util.Locale;

/**
 * How far an attendee is with one lesson. Times are in milliseconds since 1970, and 0 if unknown.
 *
 * @param behaviour the one at which the last check stopped; empty if none did
 * @param since when a check first stopped at that behaviour
 * @param finished when it first passed
 */
public record Standing(
    String lesson, State state, String behaviour, long began, long since, long finished) {
  public enum State {
    /** It has no verdict yet, or a step is still to be written. */
    WORKING,
    FAILING,
    DONE;

    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
