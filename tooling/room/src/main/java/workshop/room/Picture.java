package workshop.room;

import java.time.Duration;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import workshop.checks.course.Exercise;
import workshop.checks.course.Lesson;
import workshop.checks.course.Standing;
import workshop.checks.course.Standing.State;
import workshop.checks.course.Syllabus;
import workshop.checks.verdict.Behaviour;

/** The room as its two pages show it. Durations are in seconds, and -1 for none. */
final class Picture {
  /** Someone who has been silent for longer does not count as being on their lesson. */
  private static final Duration PRESENT_FOR = Duration.ofMinutes(2);

  private static final Duration CONNECTED_FOR = Duration.ofSeconds(15);
  private static final int MOST_EXPLANATIONS = 500;

  /** It has no name of an attendee, or of an incident, which would give the cause away. */
  record Summary(int present, long calling, List<Column> lessons, @Nullable Mistake mistake) {}

  record Column(String title, long on, long failing, long done) {}

  record Mistake(String title, int people, Explanation explanation) {}

  record Whole(Summary summary, List<Row> attendees) {}

  record Row(
      String id,
      String name,
      String link,
      String lesson,
      String state,
      String behaviour,
      long stateFor,
      long helpFor,
      long done) {}

  private record Failure(Lesson lesson, String behaviour) {}

  private final Room room;
  private final List<Lesson> listed;
  private final Map<String, Lesson> known;
  private final InstantSource clock;
  private final Map<Lesson, String> titles = new ConcurrentHashMap<>();
  private final Map<Failure, Explanation> explanations = new ConcurrentHashMap<>();

  Picture(Room room, Syllabus all, Syllabus listed, InstantSource clock) {
    this.room = room;
    this.listed = listed.lessons();
    this.known = all.lessons().stream().collect(Collectors.toMap(Lesson::name, it -> it));
    this.clock = clock;
  }

  Whole whole() {
    return new Whole(summary(), room.seats().stream().map(this::rowOf).toList());
  }

  Summary summary() {
    List<Seat> seats = room.seats();
    List<Seat> present = seats.stream().filter(it -> isHeardWithin(it, PRESENT_FOR)).toList();
    List<Standing> now =
        present.stream().flatMap(it -> it.news().standingOf(it.news().latest()).stream()).toList();
    List<Standing> failing = now.stream().filter(it -> it.state() == State.FAILING).toList();
    Map<String, Long> on = byLesson(now.stream());
    Map<String, Long> failingOn = byLesson(failing.stream());
    Map<String, Long> done = byLesson(seats.stream().flatMap(Picture::doneBy));
    return new Summary(
        present.size(),
        seats.stream().filter(it -> it.waitingSince() != 0).count(),
        listed.stream()
            .map(it ->
                new Column(
                    titleOf(it),
                    on.getOrDefault(it.name(), 0L),
                    failingOn.getOrDefault(it.name(), 0L),
                    done.getOrDefault(it.name(), 0L)))
            .toList(),
        commonest(failing).orElse(null));
  }

  /** Compile errors are all different, so they come after any mistake that can be explained. */
  private Optional<Mistake> commonest(List<Standing> failing) {
    Map<Failure, Integer> people = new HashMap<>();
    for (Standing standing : failing) {
      Lesson lesson = known.get(standing.lesson());
      if (lesson != null) {
        people.merge(new Failure(lesson, standing.behaviour()), 1, Integer::sum);
      }
    }
    return people.keySet().stream()
        .min(
            Comparator.comparing((Failure it) -> it.behaviour().equals(Behaviour.COMPILES))
                .thenComparingInt(it -> -people.getOrDefault(it, 0))
                .thenComparing(it -> it.lesson().name())
                .thenComparing(Failure::behaviour))
        .map(it -> new Mistake(titleOf(it.lesson()), people.getOrDefault(it, 0), explain(it)));
  }

  private Explanation explain(Failure failure) {
    if (explanations.size() > MOST_EXPLANATIONS) {
      explanations.clear();
    }
    return explanations.computeIfAbsent(failure, it -> Explanation.of(it.lesson(), it.behaviour()));
  }

  private String titleOf(Lesson lesson) {
    return titles.computeIfAbsent(
        lesson, it -> it instanceof Exercise ? it.title() : "Incident: " + it.title());
  }

  private Row rowOf(Seat seat) {
    Optional<Standing> now = seat.news().standingOf(seat.news().latest());
    long since =
        now.map(it ->
                switch (it.state()) {
                  case WORKING -> it.began();
                  case FAILING -> it.since();
                  case DONE -> it.finished();
                })
            .orElse(0L);
    Set<String> done = doneBy(seat).map(Standing::lesson).collect(Collectors.toSet());
    return new Row(
        seat.id(),
        seat.name(),
        seat.left() ? "left" : isHeardWithin(seat, CONNECTED_FOR) ? "connected" : "not connected",
        seat.news().latest(),
        now.map(it -> it.state().word()).orElse(""),
        now.map(Standing::behaviour).orElse(""),
        secondsSince(seat.onRoomsClock(since)),
        secondsSince(seat.waitingSince()),
        listed.stream().map(Lesson::name).filter(done::contains).count());
  }

  private static Stream<Standing> doneBy(Seat seat) {
    return seat.news().standings().stream().filter(it -> it.state() == State.DONE);
  }

  private static Map<String, Long> byLesson(Stream<Standing> standings) {
    return standings.collect(Collectors.groupingBy(Standing::lesson, Collectors.counting()));
  }

  private boolean isHeardWithin(Seat seat, Duration time) {
    return !seat.left() && clock.millis() - room.lastHeardFrom(seat) <= time.toMillis();
  }

  private long secondsSince(long time) {
    return time == 0 ? -1 : Math.max(0, (clock.millis() - time) / 1000);
  }
}
