package workshop.checks.verdict;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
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

  /** Empty for a pass. */
  public Optional<Diagnosis> diagnosis() {
    return stoppedAt().map(Behaviour::diagnosis);
  }

  public OptionalInt failingStep() {
    return diagnosis().map(Diagnosis::step).orElse(OptionalInt.empty());
  }

  /** All that the program printed in the run that failed. */
  public List<String> output() {
    return diagnosis().map(Diagnosis::output).orElse(List.of());
  }

  @Override
  public String toString() {
    return String.join("\n", new VerdictText(Style.PLAIN, 80).lines(this));
  }
}
