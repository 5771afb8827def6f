package workshop.dashboard;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** What just happened, newest first. */
final class Timeline {
  private static final int LENGTH = 60;
  private static final long SAME_MOMENT_MS = 2000;

  record Event(long id, long time, String text) {}

  private final Deque<Event> events = new ArrayDeque<>();
  private long lastId;

  synchronized void add(String text) {
    events.addFirst(new Event(++lastId, System.currentTimeMillis(), text));
    if (events.size() > LENGTH) {
      events.removeLast();
    }
  }

  /** For what two tabs' views of one partition may both notice. */
  synchronized void addOnce(String text) {
    long since = System.currentTimeMillis() - SAME_MOMENT_MS;
    if (events.stream().noneMatch(event -> event.time() > since && event.text().equals(text))) {
      add(text);
    }
  }

  synchronized List<Event> events() {
    return List.copyOf(events);
  }
}
