package workshop.checks.drills;

import java.util.List;
import java.util.Optional;
import workshop.checks.harness.Failure;

/** Something that must hold at the end of every drill. {@link Invariants} has the common ones. */
public interface Invariant {
  /**
   * How it was broken.
   *
   * @param label begins the last line of the timeline, as in "lost"
   * @param items the records that it happened to; with none, there is no such line
   */
  record Violation(Failure failure, String label, List<Item> items) {
    public Violation(Failure failure) {
      this(failure, "", List.of());
    }
  }

  Optional<Violation> test(Outcome outcome);

  /** The same, but only where nothing happened, or this event alone. */
  default Invariant onlyUnder(Event event) {
    return outcome ->
        outcome.events().stream().allMatch(event::equals) ? test(outcome) : Optional.empty();
  }
}
