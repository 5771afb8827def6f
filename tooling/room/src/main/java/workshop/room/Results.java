package workshop.room;

import static java.util.stream.Collectors.joining;

import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import workshop.checks.course.Lesson;
import workshop.checks.course.Standing;

/** The room as CSV: a row for each attendee and lesson. Times are in UTC. */
final class Results {
  private Results() {}

  /** The list's lessons come first, then any others that someone has begun. */
  static String csv(List<Seat> seats, List<Lesson> listed) {
    // Without the byte-order mark, Excel would misread names that are not ASCII.
    StringBuilder csv =
        new StringBuilder("\uFEFFname,lesson,state,behaviour,began,failing_since,finished\r\n");
    for (Seat seat : seats) {
      Stream.concat(
              listed.stream().map(Lesson::name),
              seat.news().standings().stream().map(Standing::lesson))
          .distinct()
          .forEach(lesson ->
              csv.append(row(seat, lesson).map(Results::cell).collect(joining(",", "", "\r\n"))));
    }
    return csv.toString();
  }

  private static Stream<String> row(Seat seat, String lesson) {
    return seat.news()
        .standingOf(lesson)
        .map(it ->
            Stream.of(
                seat.name(),
                lesson,
                it.state().word(),
                it.behaviour(),
                time(seat, it.began()),
                time(seat, it.state() == Standing.State.FAILING ? it.since() : 0),
                time(seat, it.finished())))
        .orElseGet(() -> Stream.of(seat.name(), lesson, "to do", "", "", "", ""));
  }

  private static String time(Seat seat, long theirs) {
    return theirs == 0 ? "" : Instant.ofEpochSecond(seat.onRoomsClock(theirs) / 1000).toString();
  }

  /**
   * An apostrophe keeps a spreadsheet from running the text as a formula. In some languages, one
   * also starts a new cell after a semicolon.
   */
  static String cell(String text) {
    String inert = text.replaceAll("\\p{Cc}", " ").replaceAll("(^|;)(?=[\\s\"]*[-=+@＝＋－＠])", "$1'");
    return inert.matches("[^\",;]*") ? inert : '"' + inert.replace("\"", "\"\"") + '"';
  }
}
