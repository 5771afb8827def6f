package workshop.checks.course;

import java.nio.file.Path;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import workshop.checks.verdict.Behaviour.Status;
import workshop.checks.verdict.Diagnosis;
import workshop.checks.verdict.Verdict;
import workshop.support.SetupException;
import workshop.workspace.Workspace;

/** What the attendee has done. */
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

  static final String CURRENT = "current";

  private static final List<String> FACTS_OF_AN_EXERCISE =
      List.of(".passed", ".tokens", ".step", ".hint", Activity.ENDING);

  private final Facts facts;
  private final Activity activity;

  /** The progress that is kept in this folder. */
  public Progress(Path savedWork) {
    facts = new Facts(savedWork.resolve(SavedWork.PROGRESS));
    activity = new Activity(facts, InstantSource.system());
  }

  public static Progress of(Workspace workspace) {
    return new Progress(SavedWork.folderOf(workspace));
  }

  public State stateOf(Exercise exercise) {
    Optional<String> passed = facts.read(exercise.name() + ".passed");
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

  public boolean isDone(Lesson lesson) {
    return hasAPass(facts, lesson.name())
        && (!(lesson instanceof Exercise exercise) || stateOf(exercise) == State.DONE);
  }

  /** Only a wrong result revokes a pass. A wait that ran out may be caused by the machine. */
  public void record(Exercise exercise, Sources checked, Verdict verdict) {
    if (verdict.passed()) {
      facts.write(exercise.name() + ".passed", checked.digest());
      rememberTokens(exercise, checked);
    } else if (hasPassed(exercise, checked)
        && verdict.stoppedAt().filter(stop -> stop.status() == Status.TIMED_OUT).isEmpty()) {
      facts.delete(exercise.name() + ".passed");
    }
    activity.record(exercise.name(), verdict);
    Optional<Diagnosis> diagnosis = verdict.diagnosis();
    // A compile error gives no place to look, and the attendee is still at the same step.
    if (diagnosis.filter(found -> found.look().isEmpty()).isEmpty()) {
      verdict
          .failingStep()
          .ifPresentOrElse(
              step -> facts.write(exercise.name() + ".step", Integer.toString(step)),
              () -> facts.delete(exercise.name() + ".step"));
    }
  }

  /** Whether this is the program that passed, apart from comments and white space. */
  private boolean hasPassed(Exercise exercise, Sources sources) {
    Optional<String> passed = facts.read(exercise.name() + ".passed");
    if (passed.isEmpty()) {
      return false;
    }
    String start = passed.get() + " ";
    Optional<String> tokens =
        facts
            .read(exercise.name() + ".tokens")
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
      facts.write(exercise.name() + ".tokens", passed.digest() + " " + passed.tokenDigest());
    } catch (SetupException ignored) {
      // The pass stands without it, and the next look at the exercise tries again.
    }
  }

  /** The step that the last verdict pointed at. */
  public OptionalInt failingStep(Exercise exercise) {
    return facts.read(exercise.name() + ".step").stream()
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
                facts
                    .read(name)
                    .filter(text -> text.matches("\\d(?: \\d)*+"))
                    .orElse("0")
                    .split(" ", -1)));
    while (shown.size() <= step) {
      shown.add("0");
    }
    int next = Integer.parseInt(shown.get(step)) % hints + 1;
    shown.set(step, Integer.toString(next));
    facts.write(name, String.join(" ", shown));
    return next;
  }

  public boolean isSolved(String incident) {
    return facts.read(solved(incident)).isPresent();
  }

  /** It reads no source, so it does not notice an edit after the pass. */
  static boolean hasAPass(Facts facts, String lesson) {
    return facts.read(lesson + ".passed").or(() -> facts.read(solved(lesson))).isPresent();
  }

  private static String solved(String incident) {
    return "incident-" + incident + ".solved";
  }

  /** The incident that was started last. */
  public Optional<String> lastIncident() {
    return facts.read("last-incident");
  }

  public void markStarted(String incident) {
    facts.write("last-incident", incident);
    activity.open(incident);
  }

  public void markSolved(String incident) {
    facts.write(solved(incident), "yes");
  }

  public void recordRepair(String incident, Verdict verdict) {
    if (verdict.passed()) {
      markSolved(incident);
    }
    activity.record(incident, verdict);
  }

  public void forget(Exercise exercise) {
    FACTS_OF_AN_EXERCISE.forEach(fact -> facts.delete(exercise.name() + fact));
  }

  /** For an exercise that is about to be renamed. The old name's facts stay, in case it is not. */
  public void carryOver(String name, String newName) {
    for (String fact : FACTS_OF_AN_EXERCISE) {
      facts.read(name + fact).ifPresent(value -> facts.write(newName + fact, value));
    }
  }

  /** Where the attendee was, unless that is done: then the next lesson that is not. */
  public <L extends Lesson> L current(List<L> lessons) {
    Optional<String> name = facts.read(CURRENT);
    L last =
        lessons.stream()
            .filter(lesson -> name.equals(Optional.of(lesson.name())))
            .findFirst()
            .orElse(lessons.getFirst());
    return isDone(last) ? nextAfter(last, lessons).orElse(last) : last;
  }

  /** The next lesson that is not done, wrapping around to any that were skipped. */
  public <L extends Lesson> Optional<L> nextAfter(Lesson lesson, List<L> lessons) {
    List<L> ahead = new ArrayList<>(lessons);
    Collections.rotate(ahead, -(lessons.indexOf(lesson) + 1));
    return ahead.stream().filter(next -> !next.equals(lesson) && !isDone(next)).findFirst();
  }

  public void moveTo(Lesson lesson) {
    facts.write(CURRENT, lesson.name());
    activity.open(lesson.name());
  }

  public Activity activity() {
    return activity;
  }
}
