package workshop.room;

import java.util.List;
import java.util.Optional;
import workshop.checks.course.Activity;
import workshop.checks.course.Standing;

/**
 * All that an attendee's machine tells the room. It is always sent whole, so a message that is lost
 * or repeated does no harm, and any one of them catches the room up.
 *
 * @param latest the lesson that they are on; empty if none
 * @param help when they asked for help, or 0
 */
record News(String latest, long help, List<Standing> standings) {
  static final int MOST_BYTES = 64 << 10;
  static final News NONE = new News("", 0, List.of());

  private static final int MOST_LESSONS = 100;
  private static final int LONGEST_TEXT = 200;
  private static final long LATEST_TIME = 1L << 45;

  /** With the sender's clock, which may be wrong. */
  record Message(long now, News news) {
    Message {
      require(isTime(now));
    }
  }

  News {
    standings = List.copyOf(standings);
    require(latest.length() <= LONGEST_TEXT && isTime(help) && standings.size() <= MOST_LESSONS);
    require(standings.stream().map(Standing::lesson).distinct().count() == standings.size());
    for (Standing it : standings) {
      require(it.lesson().length() <= LONGEST_TEXT && it.behaviour().length() <= LONGEST_TEXT);
      require(isTime(it.began()) && isTime(it.since()) && isTime(it.finished()));
    }
  }

  static News of(Activity activity) {
    return new News(
        cut(activity.latest().orElse("")),
        activity.askedForHelp(),
        activity.standings().stream()
            .filter(it -> it.lesson().length() <= LONGEST_TEXT)
            .limit(MOST_LESSONS)
            .map(it ->
                new Standing(
                    it.lesson(),
                    it.state(),
                    cut(it.behaviour()),
                    it.began(),
                    it.since(),
                    it.finished()))
            .toList());
  }

  Optional<Standing> standingOf(String lesson) {
    return standings.stream().filter(it -> it.lesson().equals(lesson)).findFirst();
  }

  private static String cut(String text) {
    return text.substring(0, Math.min(text.length(), LONGEST_TEXT));
  }

  private static boolean isTime(long millis) {
    return millis >= 0 && millis < LATEST_TIME;
  }

  private static void require(boolean withinLimits) {
    if (!withinLimits) {
      throw new IllegalArgumentException("The message is past the room's limits.");
    }
  }
}
