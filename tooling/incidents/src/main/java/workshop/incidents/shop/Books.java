package workshop.incidents.shop;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import workshop.checks.drills.Effects;
import workshop.incidents.services.Order;

/** What the shop has promised its customers, and what it has charged them. */
public final class Books {
  /** One order's line. Times are milliseconds since the epoch, and 0 until it has happened. */
  public static final class Entry {
    public final long id;
    private final String customer;
    private int partition;
    private long offset;
    private long confirmedAt;
    private long settledAt;

    private Entry(long id, String customer) {
      this.id = id;
      this.customer = customer;
    }

    public int partition() {
      return partition;
    }

    public long offset() {
      return offset;
    }

    /** The time since it was confirmed. */
    public Duration age() {
      return Duration.ofMillis(System.currentTimeMillis() - confirmedAt);
    }
  }

  private final long firstId;
  private final List<Entry> entries = new ArrayList<>();
  private final Effects<Entry> charges = new Effects<>();

  /** Confirmed and not charged, the oldest first. */
  private final Set<Entry> unbilled = new LinkedHashSet<>();

  private final Set<Entry> cancelled = new LinkedHashSet<>();
  private long confirmed;

  public Books(long firstId) {
    this.firstId = firstId;
  }

  synchronized Order place(String store, String customer, long cents) {
    entries.add(new Entry(firstId + entries.size(), customer));
    return new Order(entries.getLast().id, store, customer, cents);
  }

  void confirm(long id, int partition, long offset) {
    confirm(id, partition, offset, Instant.now());
  }

  synchronized void confirm(long id, int partition, long offset, Instant time) {
    Entry entry = entry(id);
    if (entry != null && entry.confirmedAt == 0) {
      entry.partition = partition;
      entry.offset = offset;
      entry.confirmedAt = time.toEpochMilli();
      confirmed++;
      if (charges.countOf(entry) == 0) {
        unbilled.add(entry);
      }
    }
  }

  /**
   * The order must never be charged. One that was only refused may be, as its outcome is unknown.
   */
  synchronized void cancel(long id) {
    Optional.ofNullable(entry(id)).ifPresent(cancelled::add);
  }

  /**
   * An idempotency key is kept until the order's offset is committed. So a crash or a rebalance
   * charges nothing twice, and a replay of committed records does.
   *
   * @return false if the key was known, and nothing was charged
   */
  synchronized boolean charge(long id, long polledAt) {
    Entry entry = entry(id);
    if (entry == null
        || (charges.countOf(entry) > 0 && (entry.settledAt == 0 || polledAt <= entry.settledAt))) {
      return false;
    }
    entry.settledAt = 0;
    charges.add(entry);
    unbilled.remove(entry);
    return true;
  }

  /** The order's offset has been committed. */
  synchronized void settle(long id) {
    Entry entry = entry(id);
    if (entry != null && entry.settledAt == 0) {
      entry.settledAt = System.currentTimeMillis();
    }
  }

  /** A learner may produce an order of their own, with any id. */
  private @Nullable Entry entry(long id) {
    return id >= firstId && id - firstId < entries.size()
        ? entries.get((int) (id - firstId))
        : null;
  }

  public synchronized int placed() {
    return entries.size();
  }

  public synchronized long confirmed() {
    return confirmed;
  }

  /** How many confirmed orders have not been charged. */
  public synchronized int backlog() {
    return unbilled.size();
  }

  /** The oldest of those, apart from some that will never be charged. */
  public synchronized Optional<Entry> oldestUnbilled(Collection<Entry> apartFrom) {
    return unbilled.stream().filter(entry -> !apartFrom.contains(entry)).findFirst();
  }

  /** Confirmed orders that are not charged, and pass the test, the oldest first. */
  public synchronized List<Entry> unbilled(Predicate<Entry> test) {
    return charges.lostOf(unbilled.stream().filter(test).toList());
  }

  /** If so, going back to one of these would charge that order again. */
  public synchronized boolean hasChargedAnyBehind(List<Entry> some) {
    Map<Integer, Long> firsts = new HashMap<>();
    some.forEach(entry -> firsts.merge(entry.partition, entry.offset, Math::min));
    return entries.stream()
        .anyMatch(entry ->
            charges.countOf(entry) > 0
                && entry.offset > firsts.getOrDefault(entry.partition, Long.MAX_VALUE));
  }

  public synchronized List<Entry> doubled() {
    return charges.doubled();
  }

  public synchronized List<Entry> chargedThoughCancelled() {
    return cancelled.stream().filter(entry -> charges.countOf(entry) > 0).toList();
  }

  /** A refused order may still be written, and late. Its customer was promised nothing. */
  public synchronized List<Entry> overtaken() {
    return charges.overtaken(entry -> entry.customer, entry -> entry.id).stream()
        .filter(entry -> entry.confirmedAt > 0)
        .toList();
  }
}
