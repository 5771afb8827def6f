package workshop.cli.guide;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import workshop.checks.course.Lesson;
import workshop.cli.CommandContext;
import workshop.cli.Pages;
import workshop.room.RoomLink;

/** The guided mode at an incident of the course list: it says how to start it, and waits. */
record IncidentSession(CommandContext context, Screen screen, RoomLink room, Lesson incident) {
  private static final Duration REDRAW_EVERY = Duration.ofMillis(300);

  /** Returns the lesson that the attendee has gone on to, unless they have quit. */
  Optional<Lesson> run() {
    context.progress().moveTo(incident);
    List<String> note = List.of();
    while (true) {
      Pages pages = new Pages(context, screen.width());
      screen.update(new Layout(pages, screen.height(), room.status()).of(incident, note));
      Optional<Lesson> next = Optional.empty();
      switch (keyWithin(REDRAW_EVERY)) {
        case 'q', Screen.CTRL_C -> {
          return Optional.empty();
        }
        case 'n' -> {
          next = context.nextAfter(incident).map(Lesson.class::cast);
          note = next.isEmpty() ? List.of("Everything else is done.") : note;
        }
        case 'l' -> next = new LessonPicker(pages, screen).pick(incident);
        case '?' -> note = room.toggleHelp() ? List.of() : InteractiveSession.NO_ROOM;
        default -> {}
      }
      if (next.isPresent()) {
        return next;
      }
    }
  }

  private int keyWithin(Duration time) {
    long start = System.nanoTime();
    int key = screen.key();
    while (key == Screen.NO_KEY && System.nanoTime() - start < time.toNanos()) {
      key = screen.key();
    }
    return key;
  }
}
