package workshop.room;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import workshop.checks.course.Exercise;
import workshop.checks.course.Lesson;
import workshop.checks.course.Progress;
import workshop.checks.course.Standing;
import workshop.checks.course.Syllabus;
import workshop.support.TerminalText;
import workshop.workspace.Workspace;

/** What the room would know of one attendee, as text for a chat. */
public final class Report {
  private Report() {}

  public static List<String> of(Workspace workspace, Syllabus all, Syllabus listed, Instant now) {
    News news = News.of(Progress.of(workspace).activity());
    List<String> done =
        listed.lessons().stream()
            .filter(it -> news.standingOf(it.name()).filter(Report::isDone).isPresent())
            .map(Lesson::name)
            .toList();
    List<String> lines = new ArrayList<>();
    lines.add(
        "Kafka Workshop%s: %d of %d done"
            .formatted(
                new Membership(workspace).name().map(name -> ", " + name).orElse(""),
                listed.path().stream().map(Lesson::name).filter(done::contains).count(),
                listed.path().size()));
    if (news.help() != 0) {
      lines.add("Asked for help " + between(news.help(), now.toEpochMilli()) + " ago");
    }
    for (Lesson lesson :
        Stream.concat(listed.lessons().stream(), all.lessons().stream()).distinct().toList()) {
      news.standingOf(lesson.name())
          .ifPresent(it ->
              lines.add(
                  (it.lesson().equals(news.latest()) ? "Now on " : "")
                      + nameOf(lesson, it)
                      + ": "
                      + describe(it, now.toEpochMilli())));
    }
    if (lines.size() == 1) {
      lines.add("Nothing has been checked yet. Start with: ./workshop");
    }
    return lines.stream().map(TerminalText::printable).toList();
  }

  /** An incident's name would give its cause away. */
  private static String nameOf(Lesson lesson, Standing standing) {
    if (lesson instanceof Exercise) {
      return lesson.name();
    }
    return "incident " + (isDone(standing) ? lesson.name() : '"' + lesson.title() + '"');
  }

  private static boolean isDone(Standing standing) {
    return standing.state() == Standing.State.DONE;
  }

  private static String describe(Standing it, long now) {
    return switch (it.state()) {
      case DONE ->
          it.finished() - it.began() < 1000
              ? "done"
              : "done in " + between(it.began(), it.finished());
      case FAILING -> "failing for " + between(it.since(), now) + " at \"" + it.behaviour() + '"';
      case WORKING ->
          "begun "
              + between(it.began(), now)
              + " ago"
              + (it.behaviour().isEmpty() ? "" : ", next is \"" + it.behaviour() + '"');
    };
  }

  private static String between(long start, long end) {
    Duration time = Duration.ofMillis(Math.max(0, end - start));
    if (time.toHours() > 0) {
      return time.toHours() + " h " + time.toMinutesPart() + " min";
    }
    return time.toMinutes() > 0 ? time.toMinutes() + " min" : time.toSeconds() + " s";
  }
}
