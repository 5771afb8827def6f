package workshop.dashboard;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** What just happened, newest first. */
final class Timeline {
  private static final int LENGTH = 60;
  private static final long SAME_MOMENT_MS = 2000;

  record Event(long id, long time, String text) {}

  private record Entry(long id, long time, Sentence sentence) {}

  private final Deque<Entry> entries = new ArrayDeque<>();
  private long lastId;

  void add(String text) {
    add(Sentence.of(text));
  }

  synchronized void add(Sentence sentence) {
    entries.addFirst(new Entry(++lastId, System.currentTimeMillis(), sentence));
    if (entries.size() > LENGTH) {
      entries.removeLast();
    }
  }

  /** For what two tabs' views of one partition may both notice. */
  synchronized void addOnce(String text) {
    long since = System.currentTimeMillis() - SAME_MOMENT_MS;
    Sentence sentence = Sentence.of(text);
    if (entries.stream().noneMatch(it -> it.time() > since && it.sentence().equals(sentence))) {
      add(sentence);
    }
  }

  synchronized List<Event> eventsFor(String shownTopic) {
    return entries.stream()
        .map(it -> new Event(it.id(), it.time(), it.sentence().textFor(shownTopic)))
        .toList();
  }
}
