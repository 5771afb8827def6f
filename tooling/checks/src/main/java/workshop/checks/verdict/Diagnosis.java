package workshop.checks.verdict;

import java.util.List;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Why a behaviour did not pass.
 *
 * @param why why it matters in production
 * @param look where to look, without giving the code away
 * @param evidence lines to be shown as they are: an exception, a compile error or a timeline
 * @param printed the last that the program printed
 * @param output all that the program printed in the run that failed
 */
public record Diagnosis(
    String seen,
    String expected,
    String why,
    String look,
    List<String> evidence,
    List<String> printed,
    List<String> output) {
  private static final Pattern STEP_TO_DO = Pattern.compile("^Step (\\d{1,2}) is next");
  private static final Pattern STEP_TO_LOOK_AT = Pattern.compile("\\b[Ss]teps? (\\d{1,2})\\b");

  public Diagnosis(String seen, String expected, String why, String look) {
    this(seen, expected, why, look, List.of(), List.of(), List.of());
  }

  /** The step that is to be written next, or else the first one to look at. */
  OptionalInt step() {
    return Stream.concat(
            STEP_TO_DO.matcher(seen).results(), STEP_TO_LOOK_AT.matcher(look).results())
        .mapToInt(match -> Integer.parseInt(match.group(1)))
        .findFirst();
  }

  public Diagnosis withEvidence(List<String> lines) {
    return new Diagnosis(seen, expected, why, look, lines, printed, output);
  }

  public Diagnosis withPrinted(List<String> lines) {
    return new Diagnosis(seen, expected, why, look, evidence, lines, output);
  }

  public Diagnosis withOutput(List<String> lines) {
    return new Diagnosis(seen, expected, why, look, evidence, printed, lines);
  }
}
