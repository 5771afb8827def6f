package workshop.checks.course;

import static java.util.function.Predicate.not;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import workshop.checks.verdict.Behaviour.Status;
import workshop.checks.verdict.Diagnosis;
import workshop.checks.verdict.Verdict;
import workshop.support.SetupException;
import workshop.workspace.StateFiles;
import workshop.workspace.Workspace;

/**
 * What the attendee has done. Each fact is a one-line file that is replaced in one step, so neither
 * a kill nor a second command can damage another.
 */
public final class Progress {
  public enum State {
    /** The stub is untouched. */
    TO_DO,
    STARTED,
    /** It passed, but not as it is now. */
    EDITED,
    DONE
  }

  /** In place of a step's number, for the hints that are about all steps. */
  public static final int WHOLE_EXERCISE = 0;

  private final Path folder;

  /** The progress that is kept in this folder. */
  public Progress(Path savedWork) {
    this.folder = savedWork.resolve(SavedWork.PROGRESS);
  }

  public static Progress of(Workspace workspace) {
    return new Progress(SavedWork.folderOf(workspace));
  }

  public State stateOf(Exercise exercise) {
    Optional<String> passed = read(exercise.name() + ".passed");
    Sources attempt;
    try {
      attempt = exercise.attempt();
    } catch (SetupException unreadable) {
      return passed.isPresent() ? State.EDITED : State.STARTED;
    }
    if (passed.isPresent()) {
      return hasPassed(exercise, attempt) ? State.DONE : State.EDITED;
    }
    return attempt.digest().equals(Stub.of(exercise).digest()) ? State.TO_DO : State.STARTED;
  }

  public boolean isDone(Exercise exercise) {
    return read(exercise.name() + ".passed").isPresent() && stateOf(exercise) == State.DONE;
  }

  /** Only a wrong result revokes a pass. A wait that ran out may be caused by the machine. */
  public void record(Exercise exercise, Sources checked, Verdict verdict) {
    if (verdict.passed()) {
      write(exercise.name() + ".passed", checked.digest());
      rememberTokens(exercise, checked);
    } else if (hasPassed(exercise, checked)
        && verdict.stoppedAt().filter(stop -> stop.status() == Status.TIMED_OUT).isEmpty()) {
      delete(exercise.name() + ".passed");
    }
    Optional<Diagnosis> diagnosis = verdict.diagnosis();
    // A compile error gives no place to look, and the attendee is still at the same step.
    if (diagnosis.filter(found -> found.look().isEmpty()).isEmpty()) {
      verdict
          .failingStep()
          .ifPresentOrElse(
              step -> write(exercise.name() + ".step", Integer.toString(step)),
              () -> delete(exercise.name() + ".step"));
    }
  }

  /** Whether this is the program that passed, apart from comments and white space. */
  private boolean hasPassed(Exercise exercise, Sources sources) {
    Optional<String> passed = read(exercise.name() + ".passed");
    if (passed.isEmpty()) {
      return false;
    }
    String start = passed.get() + " ";
    Optional<String> tokens =
        read(exercise.name() + ".tokens")
            .filter(line -> line.startsWith(start))
            .map(line -> line.substring(start.length()));
    if (!passed.get().equals(sources.digest())) {
      return tokens.filter(digest -> digest.equals(sources.tokenDigest())).isPresent();
    }
    if (tokens.isEmpty()) {
      // Earlier versions of the workshop stored only the exact digest.
      rememberTokens(exercise, sources);
    }
    return true;
  }

  /** The line names the version that it is about, so it is never taken for another version's. */
  private void rememberTokens(Exercise exercise, Sources passed) {
    try {
      write(exercise.name() + ".tokens", passed.digest() + " " + passed.tokenDigest());
    } catch (SetupException ignored) {
      // The pass stands without it, and the next look at the exercise tries again.
    }
  }

  /** The step that the last verdict pointed at. */
  public OptionalInt failingStep(Exercise exercise) {
    return read(exercise.name() + ".step").stream()
        .filter(text -> text.matches("\\d{1,2}"))
        .mapToInt(Integer::parseInt)
        .findFirst();
  }

  /** The number of a step's next hint, from 1. After the last comes the first again. */
  public int nextHint(Exercise exercise, int step, int hints) {
    String name = exercise.name() + ".hint";
    // The last hint shown for the whole exercise, then for step 1, step 2 and so on.
    List<String> shown =
        new ArrayList<>(
            List.of(
                read(name)
                    .filter(text -> text.matches("\\d(?: \\d)*+"))
                    .orElse("0")
                    .split(" ", -1)));
    while (shown.size() <= step) {
      shown.add("0");
    }
    int next = Integer.parseInt(shown.get(step)) % hints + 1;
    shown.set(step, Integer.toString(next));
    write(name, String.join(" ", shown));
    return next;
  }

  public boolean isSolved(String incident) {
    return read("incident-" + incident + ".solved").isPresent();
  }

  /** The incident that was started last. */
  public Optional<String> lastIncident() {
    return read("last-incident");
  }

  public void markStarted(String incident) {
    write("last-incident", incident);
  }

  public void markSolved(String incident) {
    write("incident-" + incident + ".solved", "yes");
  }

  public void forget(Exercise exercise) {
    for (String fact : List.of(".passed", ".tokens", ".step", ".hint")) {
      delete(exercise.name() + fact);
    }
  }

  /** Where the attendee was, unless that is done: then the next exercise that is not. */
  public Exercise current(Course course) {
    Exercise last =
        course.exercises().stream()
            .filter(exercise -> read("current").equals(Optional.of(exercise.name())))
            .findFirst()
            .orElse(course.exercises().get(0));
    return isDone(last) ? nextAfter(last, course).orElse(last) : last;
  }

  /** The next exercise that is not done, wrapping around to any that were skipped. */
  public Optional<Exercise> nextAfter(Exercise exercise, Course course) {
    int count = course.exercises().size();
    int at = course.exercises().indexOf(exercise);
    for (int ahead = 1; ahead < count; ahead++) {
      Exercise next = course.exercises().get((at + ahead) % count);
      if (!isDone(next)) {
        return Optional.of(next);
      }
    }
    return Optional.empty();
  }

  public void moveTo(Exercise exercise) {
    write("current", exercise.name());
  }

  private Optional<String> read(String name) {
    return Optional.of(StateFiles.read(folder.resolve(name)).strip()).filter(not(String::isEmpty));
  }

  /** Two threads would write the same draft file. */
  private synchronized void write(String name, String value) {
    if (!read(name).equals(Optional.of(value))) {
      StateFiles.write(folder.resolve(name), value + "\n");
    }
  }

  private void delete(String name) {
    StateFiles.delete(folder.resolve(name));
  }
}
