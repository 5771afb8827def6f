package workshop.checks.verdict;

import java.util.List;

/**
 * Why a behaviour did not pass.
 *
 * @param why why it matters in production
 * @param look where to look, without giving the code away
 * @param evidence lines to be shown as they are: an exception, a compile error, the last output
 */
public record Diagnosis(
    String seen, String expected, String why, String look, List<String> evidence) {
  public Diagnosis withEvidence(List<String> lines) {
    return new Diagnosis(seen, expected, why, look, lines);
  }
}
