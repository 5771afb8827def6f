package workshop.labs.summary;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import workshop.support.SetupException;

/** What the labelled commands of one run printed. */
public final class Recording {
  /** One step. For a terminal, the lines are all that it had printed by then. */
  record Output(String command, List<String> lines, Instant ended) {
    /** Each match, in all the lines. */
    List<MatchResult> find(String regex) {
      Pattern pattern = Pattern.compile(regex);
      return lines.stream().flatMap(line -> pattern.matcher(line).results()).toList();
    }

    /** The first group of the last match. */
    String text(String regex) {
      List<MatchResult> all = find(regex);
      if (all.isEmpty()) {
        throw new SetupException(
            "The summary found no " + regex + " in the output of: " + command,
            "Run the lab again.");
      }
      return all.getLast().group(1);
    }

    long number(String regex) {
      return Long.parseLong(text(regex));
    }

    double secondsAfter(Output earlier) {
      return Duration.between(earlier.ended, ended).toMillis() / 1000.0;
    }
  }

  private final Map<String, List<Output>> takes = new HashMap<>();

  public void add(String label, String command, List<String> lines) {
    takes
        .computeIfAbsent(label, it -> new ArrayList<>())
        .add(new Output(command, lines, Instant.now()));
  }

  List<Output> all(String label) {
    List<Output> found = takes.get(label);
    if (found == null) {
      throw new SetupException(
          "The summary needs a block that is marked \"as: " + label + "\".", "Mark one.");
    }
    return found;
  }

  Output last(String label) {
    return all(label).get(all(label).size() - 1);
  }
}
