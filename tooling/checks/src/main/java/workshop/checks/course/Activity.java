package workshop.checks.course;

import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import workshop.checks.course.Standing.State;
import workshop.checks.verdict.Behaviour;
import workshop.checks.verdict.Behaviour.Status;
import workshop.checks.verdict.Verdict;
import workshop.support.SetupException;

/**
 * When the attendee did what, for the room and for {@code ./workshop report}. A lesson's file has
 * the times at which it was begun and first passed, then a line for each behaviour that has failed
 * and not passed since. The last of those is the one that fails now.
 */
public final class Activity {
  static final String ENDING = ".activity";
  private static final String LATEST = "latest";
  private static final String HELP = "help";
  private static final Pattern TIMES = Pattern.compile("(\\d{1,15}) (\\d{1,15})");
  private static final Pattern STOP = Pattern.compile("(\\d{1,15}) (WORKING|FAILING) (.+)");
  private static final Pattern OF_A_LESSON =
      Pattern.compile("(.+)\\.(?:activity|passed)|incident-(.+)\\.solved");

  private record Stop(long since, State state, String behaviour) {}

  private record Entry(long began, long finished, List<Stop> stops) {}

  private final Facts facts;
  private final InstantSource clock;

  Activity(Facts facts, InstantSource clock) {
    this.facts = facts;
    this.clock = clock;
  }

  /** The lesson that was last opened or checked. */
  public Optional<String> latest() {
    return facts.read(LATEST).or(() -> facts.read(Progress.CURRENT));
  }

  public List<Standing> standings() {
    return facts
        .names()
        .map(OF_A_LESSON::matcher)
        .filter(Matcher::matches)
        .map(name -> Objects.requireNonNullElse(name.group(1), name.group(2)))
        .distinct()
        .sorted()
        .map(this::standingOf)
        .toList();
  }

  /** When the attendee asked for help, or 0. */
  public long askedForHelp() {
    return facts.read(HELP).filter(it -> it.matches("\\d{1,15}")).map(Long::valueOf).orElse(0L);
  }

  public void askForHelp(boolean wanted) {
    if (wanted) {
      facts.write(HELP, Long.toString(clock.millis()));
    } else {
      facts.delete(HELP);
    }
  }

  /** An incident is over. Its last verdict is about a shop that is gone. */
  public void leaveIncident(String incident) {
    Entry old = read(incident);
    change(incident, new Entry(old.began(), old.finished(), List.of()));
    facts.delete(LATEST);
  }

  void open(String lesson) {
    change(lesson, read(lesson));
  }

  void record(String lesson, Verdict verdict) {
    Entry old = read(lesson);
    List<Stop> stops = new ArrayList<>(verdict.passed() ? List.of() : old.stops());
    verdict.behaviours().stream()
        .filter(behaviour -> behaviour.status() == Status.PASSED)
        .forEach(passed -> stops.removeIf(stop -> stop.behaviour().equals(oneLine(passed))));
    if (verdict.behaviours().stream().noneMatch(it -> it.name().equals(Behaviour.COMPILES))) {
      stops.removeIf(stop -> stop.behaviour().equals(Behaviour.COMPILES));
    }
    verdict.stoppedAt().ifPresent(behaviour -> stops.add(stopAt(behaviour, stops)));
    boolean firstPass = verdict.passed() && old.finished() == 0;
    change(lesson, new Entry(old.began(), firstPass ? clock.millis() : old.finished(), stops));
  }

  /** Takes the behaviour's old line out, and keeps its time: a typo in between resets no clock. */
  private Stop stopAt(Behaviour behaviour, List<Stop> earlier) {
    State state = behaviour.status() == Status.TO_DO ? State.WORKING : State.FAILING;
    Predicate<Stop> same = stop -> stop.behaviour().equals(oneLine(behaviour));
    long since =
        earlier.stream()
            .filter(same.and(stop -> stop.state() == state))
            .map(Stop::since)
            .findFirst()
            .orElse(clock.millis());
    earlier.removeIf(same);
    return new Stop(since, state, oneLine(behaviour));
  }

  private static String oneLine(Behaviour behaviour) {
    return behaviour.name().replaceAll("\\R", " ").strip();
  }

  private Standing standingOf(String lesson) {
    Entry entry = read(lesson);
    State settled = Progress.hasAPass(facts, lesson) ? State.DONE : State.WORKING;
    Stop now = entry.stops().isEmpty() ? new Stop(0, settled, "") : entry.stops().getLast();
    return new Standing(
        lesson, now.state(), now.behaviour(), entry.began(), now.since(), entry.finished());
  }

  private Entry read(String lesson) {
    List<String> lines = facts.read(lesson + ENDING).orElse("0 0").lines().toList();
    List<Stop> stops =
        lines.stream()
            .map(STOP::matcher)
            .filter(Matcher::matches)
            .map(it ->
                new Stop(Long.parseLong(it.group(1)), State.valueOf(it.group(2)), it.group(3)))
            .toList();
    Matcher times = TIMES.matcher(lines.getFirst());
    return times.matches()
        ? new Entry(Long.parseLong(times.group(1)), Long.parseLong(times.group(2)), stops)
        : new Entry(0, 0, stops);
  }

  private void change(String lesson, Entry entry) {
    long began = entry.began() == 0 ? clock.millis() : entry.began();
    StringBuilder text = new StringBuilder(began + " " + entry.finished());
    entry
        .stops()
        .forEach(it -> text.append("\n" + it.since() + " " + it.state() + " " + it.behaviour()));
    try {
      facts.write(lesson + ENDING, text.toString());
      facts.write(LATEST, lesson);
    } catch (SetupException ignored) {
      // A verdict stands without its time.
    }
  }
}
