package workshop.checks.mutants;

import static java.util.stream.Collectors.joining;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import workshop.checks.course.Exercise;
import workshop.checks.course.Sources;
import workshop.checks.verdict.Behaviour;
import workshop.checks.verdict.Verdict;
import workshop.support.SetupException;

/** Judges mutants, prints each result as it comes, and compares the survivors with the record. */
public final class Search {
  private static final int ATTEMPTS = 3;

  private enum Outcome {
    KILLED,
    TIMED_OUT,
    SURVIVED,
    NO_VERDICT
  }

  /** The detail is the behaviour that failed, or why there is no verdict. */
  private record Result(Outcome outcome, String detail) {}

  private final BiFunction<Exercise, Sources, Verdict> judge;
  private final Predicate<String> chosen;
  private final PrintStream out;
  private final Map<String, List<Outcome>> outcomes = new LinkedHashMap<>();
  private final List<String> problems = new ArrayList<>();
  private final StringBuilder toRecord = new StringBuilder();

  /** Only the mutants and the records whose names are chosen take part. */
  public Search(
      BiFunction<Exercise, Sources, Verdict> judge, Predicate<String> chosen, PrintStream out) {
    this.judge = judge;
    this.chosen = chosen;
    this.out = out;
  }

  public void run(Exercise exercise, List<Mutant> generated) {
    List<Mutant> mutants = generated.stream().filter(mutant -> chosen.test(mutant.name())).toList();
    List<Survivor> records =
        Survivor.of(exercise).stream().filter(record -> chosen.test(record.name())).toList();
    problems.addAll(faultsInRecord(exercise, records, mutants));
    if (mutants.isEmpty()) {
      return;
    }
    // A check that rejects everything would kill every mutant.
    Result solution = judge(exercise, "the solution", exercise.solution());
    if (solution.outcome() != Outcome.SURVIVED) {
      problems.add(problem(exercise, "the solution itself does not pass", solution.detail()));
      return;
    }
    List<Survivor> unrecorded = new ArrayList<>();
    for (Mutant mutant : mutants) {
      Outcome outcome = judge(exercise, mutant.name(), mutant.sources()).outcome();
      outcomes.computeIfAbsent(exercise.name(), first -> new ArrayList<>()).add(outcome);
      boolean recorded = records.stream().anyMatch(record -> record.name().equals(mutant.name()));
      if (outcome == Outcome.NO_VERDICT) {
        problems.add(problem(exercise, "no verdict", mutant.name()));
      } else if (outcome != Outcome.SURVIVED && recorded) {
        problems.add(problem(exercise, "recorded, but killed", mutant.name()));
      } else if (outcome == Outcome.SURVIVED && !recorded) {
        problems.add(problem(exercise, "survived, but not recorded", mutant.name()));
        unrecorded.add(new Survivor(mutant.name(), ""));
      }
    }
    if (!unrecorded.isEmpty()) {
      toRecord
          .append(
              "\nKill these, or add them to " + Survivor.fileOf(exercise) + " with a reason:\n\n")
          .append(unrecorded.stream().map(Survivor::markdown).collect(joining()));
    }
  }

  /** Those that can be found without judging anything. */
  public static List<String> faultsInRecord(
      Exercise exercise, List<Survivor> records, List<Mutant> mutants) {
    List<String> faults = new ArrayList<>();
    for (Survivor record : records) {
      if (mutants.stream().noneMatch(mutant -> mutant.name().equals(record.name()))) {
        faults.add(problem(exercise, "recorded, but no longer generated", record.name()));
      } else if (record.reason().isEmpty()) {
        faults.add(problem(exercise, "recorded with no reason", record.name()));
      }
    }
    return faults;
  }

  /** Prints the counts and the survivors to record, and returns all that is wrong. */
  public List<String> finish() {
    out.printf(
        "%n%-28s %9s %6s %15s %8s %10s%n",
        "exercise", "generated", "killed", "only by timeout", "survived", "no verdict");
    outcomes.forEach(this::printCounts);
    printCounts("in all", outcomes.values().stream().flatMap(List::stream).toList());
    out.print(toRecord);
    return List.copyOf(problems);
  }

  public int judged() {
    return outcomes.values().stream().mapToInt(List::size).sum();
  }

  private void printCounts(String title, List<Outcome> counted) {
    int timedOut = Collections.frequency(counted, Outcome.TIMED_OUT);
    out.printf(
        "%-28s %9d %6d %15d %8d %10d%n",
        title,
        counted.size(),
        Collections.frequency(counted, Outcome.KILLED) + timedOut,
        timedOut,
        Collections.frequency(counted, Outcome.SURVIVED),
        Collections.frequency(counted, Outcome.NO_VERDICT));
  }

  private Result judge(Exercise exercise, String name, Sources sources) {
    long start = System.nanoTime();
    Result result = judgeOnce(exercise, sources);
    for (int tried = 1; tried < ATTEMPTS && result.outcome() == Outcome.NO_VERDICT; tried++) {
      result = judgeOnce(exercise, sources);
    }
    boolean isBaseline = sources.equals(exercise.solution());
    out.printf(
        Locale.ROOT,
        "%s %-10s %5.1f s  %s%s%n",
        exercise.number(),
        isBaseline && result.outcome() == Outcome.SURVIVED
            ? "passed"
            : result.outcome().name().toLowerCase(Locale.ROOT).replace('_', ' '),
        (System.nanoTime() - start) / 1e9,
        name,
        result.detail().isEmpty() ? "" : "  [" + result.detail() + "]");
    return result;
  }

  private Result judgeOnce(Exercise exercise, Sources sources) {
    try {
      Verdict verdict = judge.apply(exercise, sources);
      if (verdict.passed()) {
        return new Result(Outcome.SURVIVED, "");
      }
      Behaviour failed = verdict.stoppedAt().orElseThrow();
      boolean timedOut = failed.status() == Behaviour.Status.TIMED_OUT;
      return new Result(timedOut ? Outcome.TIMED_OUT : Outcome.KILLED, failed.name());
    } catch (SetupException e) {
      return new Result(Outcome.NO_VERDICT, e.getMessage().lines().findFirst().orElse(""));
    } catch (RuntimeException e) {
      // A fault in the check must not cost the rest of a long search.
      e.printStackTrace(out);
      return new Result(Outcome.NO_VERDICT, "the check threw " + e.getClass().getName());
    }
  }

  private static String problem(Exercise exercise, String what, String subject) {
    return exercise + ", " + what + ": " + subject;
  }
}
