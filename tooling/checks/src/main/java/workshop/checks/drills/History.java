package workshop.checks.drills;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import workshop.checks.harness.Clock;

/** What happened in one drill, in order. Any thread may add to it. */
public final class History {
  /** A program that loops without end is not followed past this. */
  private static final int MAX_ENTRIES = 5000;

  /** Within one poll, a timeline shows them in this order. */
  public enum Kind {
    STARTED,
    EVENT,
    /** The consumer asked where it is to begin. The items are all those of its new partitions. */
    TOOK_OVER,
    POLLED,
    FAILED,
    SENT_TO_RETRY,
    WORKED,
    /** The service had the idempotency key already. */
    IGNORED,
    GIVEN_TO_SEND,
    SEND_REFUSED,
    SENT,
    RELEASED,
    REJECTED,
    ACCEPTED,
    COMMIT_REFUSED,
    ABORTED,
    /** The items are all that the commit covers. */
    COMMITTED,
    /** A statement that writes or fails, or a commit, in the program's database. */
    SQL,
    /** By itself. */
    ENDED
  }

  /**
   * One thing that happened.
   *
   * @param instance which start of the program it happened to, from 0
   */
  public record Entry(Kind kind, int instance, List<Item> items, String text) {
    public boolean is(Kind wanted, Item item) {
      return kind == wanted && items.contains(item);
    }
  }

  private final List<Entry> entries = new ArrayList<>();
  private volatile long lastChange = System.nanoTime();

  synchronized void add(Entry entry) {
    if (entries.size() < MAX_ENTRIES && !repeatsACommit(entry)) {
      entries.add(entry);
      noteActivity();
    }
  }

  /** A program may commit the same offsets after each empty poll, and still be idle. */
  private boolean repeatsACommit(Entry entry) {
    for (int at = entries.size() - 1; at >= 0 && entries.get(at).kind() == Kind.COMMITTED; at--) {
      if (entries.get(at).equals(entry)) {
        return true;
      }
    }
    return false;
  }

  synchronized List<Entry> entries() {
    return List.copyOf(entries);
  }

  void noteActivity() {
    lastChange = System.nanoTime();
  }

  boolean hasBeenQuietFor(Duration time) {
    return Clock.hasPassed(time, lastChange);
  }
}
