package workshop.checks.verdict;

import java.util.List;
import java.util.Optional;
import workshop.checks.verdict.Behaviour.Status;

/** The outcome of one check. */
public record Verdict(List<Behaviour> behaviours) {
  public boolean passed() {
    return behaviours.stream().allMatch(behaviour -> behaviour.status() == Status.PASSED);
  }

  /** The behaviour at which the check stopped. */
  public Optional<Behaviour> stoppedAt() {
    return behaviours.stream().filter(behaviour -> behaviour.diagnosis() != null).findFirst();
  }

  @Override
  public String toString() {
    return String.join("\n", new VerdictText(Style.PLAIN, 80).lines(this));
  }
}
