package workshop.usersapi.given;

import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;
import workshop.support.User;

/** The cache, and how far it has read. One thread changes it, and any number may read it. */
public final class UsersDb {
  /** A deleted user keeps an entry, or an older value in another partition could replace it. */
  record Entry(int partition, @Nullable User user) {}

  /** For an id in two partitions. Kafka has no order across them, so no value is the latest. */
  static final Entry CONFLICT = new Entry(-1, null);

  final NavigableMap<Long, Entry> entries = new ConcurrentSkipListMap<>();
  final AtomicLong skippedRecords = new AtomicLong();
  final AtomicLong unreadableValues = new AtomicLong();
  final AtomicLong conflictingIds = new AtomicLong();
  volatile boolean loaded;
  private final Map<Integer, Long> positions = new HashMap<>();

  public void put(int partition, long id, User user) {
    store(id, new Entry(partition, Objects.requireNonNull(user, "the value is null")));
  }

  public void remove(int partition, long id) {
    store(id, new Entry(partition, null));
  }

  private void store(long id, Entry latest) {
    Entry old = entries.putIfAbsent(id, latest);
    if (old != null && !old.equals(CONFLICT)) {
      boolean moved = old.partition() != latest.partition();
      entries.put(id, moved ? CONFLICT : latest);
      conflictingIds.addAndGet(moved ? 1 : 0);
    }
  }

  /** Whether this is a tombstone, or a whole user under its own id. */
  public static boolean isUsable(ConsumerRecord<Long, User> record) {
    User user = record.value();
    if (record.key() == null || user == null) {
      return record.key() != null && record.serializedValueSize() == ConsumerRecord.NULL_SIZE;
    }
    return user.id() == record.key()
        && user.firstName() != null
        && user.lastName() != null
        && user.dateOfBirth() != null;
  }

  /** An unreadable value removes its user, as compaction will remove the older value too. */
  public void reject(ConsumerRecord<Long, User> record) {
    if (record.key() != null) {
      remove(record.partition(), record.key());
    }
    if ((record.key() == null ? skippedRecords : unreadableValues).incrementAndGet() <= 100) {
      System.err.printf(
          "Unreadable: partition %d, offset %d%n", record.partition(), record.offset());
    }
  }

  public void markLoaded() {
    loaded = true;
  }

  public synchronized void reached(int partition, long position) {
    positions.merge(partition, position, Math::max);
    notifyAll();
  }

  /** Waits for a position. False if System.nanoTime() reaches the deadline first. */
  synchronized boolean await(int partition, long offset, long deadline)
      throws InterruptedException {
    while (positions.getOrDefault(partition, 0L) < offset && deadline - System.nanoTime() > 0) {
      TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
    }
    return positions.getOrDefault(partition, 0L) >= offset;
  }
}
