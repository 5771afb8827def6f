package workshop.usersapi;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.locks.StampedLock;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import workshop.usersapi.given.SortedLongMap;
import workshop.usersapi.given.UserJson;

/**
 * The cache: the latest value of each id. It is thread-safe.
 *
 * <p>Kafka orders records only within a partition, so each partition has a map of its own. An id
 * normally lives in one. If it is in several and they disagree, none of them is "the latest".
 *
 * <p>Parsing takes longer than fetching, so values are loaded as bytes. Until {@link
 * #startChecking} has been through them all, each is checked when it is asked for.
 */
public final class UsersDb {
  /** What the cache knows of an id. */
  public sealed interface Entry {}

  @SuppressWarnings("ArrayRecordComponent") // Never compared, and a copy would slow every read.
  public record Found(byte[] json) implements Entry {}

  public record Absent() implements Entry {}

  public record Conflict(long id, List<Integer> partitions) implements Entry {}

  public record Faults(long unreadableValues, long skippedRecords, int conflictingIds) {}

  private static final Logger LOG = LoggerFactory.getLogger(UsersDb.class);
  private static final int MAX_WARNINGS = 100;
  // A deleted id stays in its map, or a value for it in another partition would pass unnoticed.
  private static final byte[] NO_USER = {};

  // Changes hold this object's monitor too. Lookups take only this, so they never wait for each
  // other.
  private final StampedLock maps = new StampedLock();
  private final List<SortedLongMap> partitions = new ArrayList<>();
  private final Set<Long> conflictingIds = new HashSet<>();
  private long unreadableValues;
  private long skippedRecords;
  private long warnings;
  private boolean checkOnArrival;
  private volatile boolean allChecked;

  /** Makes this JSON the user's latest value. If it is not a user, the id becomes absent. */
  public synchronized void put(int partition, long id, byte[] json) {
    Objects.requireNonNull(json, "the value is null");
    set(partition, id, checkOnArrival || isNoUser(json) ? checked(partition, id, json) : json);
  }

  public synchronized void remove(int partition, long id) {
    set(partition, id, NO_USER);
  }

  synchronized void skip(int partition, long offset) {
    skippedRecords++;
    warn("Skipped offset " + offset + " of partition " + partition + ": its key is not a long.");
  }

  public Entry get(long id) {
    return allChecked ? lookUp(id) : check(id);
  }

  /** The entries that are not absent, by id, from this one on. Each is looked up as it is used. */
  public Stream<Entry> from(long firstId) {
    return Stream.iterate(ceilingId(firstId), OptionalLong::isPresent, this::nextId)
        .map(id -> get(id.getAsLong()))
        .filter(entry -> !(entry instanceof Absent));
  }

  /** The partitions that have had a record for this id. */
  public List<Integer> partitionsOf(long id) {
    return List.copyOf(valuesOf(id).keySet());
  }

  public synchronized Faults faults() {
    return new Faults(unreadableValues, skippedRecords, conflictingIds.size());
  }

  /** Checks what was loaded in the background, and from now on each value as it arrives. */
  synchronized void startChecking() {
    checkOnArrival = true;
    Thread checker = new Thread(this::checkAll, "users-checker");
    checker.setDaemon(true);
    checker.start();
  }

  public boolean isAllChecked() {
    return allChecked;
  }

  private void checkAll() {
    from(Long.MIN_VALUE).forEach(entry -> {});
    synchronized (this) {
      allChecked = true;
    }
  }

  private Entry lookUp(long id) {
    Map<Integer, byte[]> values = valuesOf(id);
    byte[] agreed = NO_USER;
    boolean first = true;
    for (byte[] value : values.values()) {
      if (!first && !Arrays.equals(agreed, value)) {
        return new Conflict(id, List.copyOf(values.keySet()));
      }
      agreed = value;
      first = false;
    }
    return isNoUser(agreed) ? new Absent() : new Found(agreed);
  }

  /** Looks an id up after checking its values if need be, and keeps count of conflicts. */
  private synchronized Entry check(long id) {
    if (!allChecked) {
      valuesOf(id)
          .forEach(
              (partition, loaded) -> {
                byte[] value = isNoUser(loaded) ? loaded : checked(partition, id, loaded);
                if (!Arrays.equals(value, loaded)) {
                  store(partition, id, value);
                }
              });
    }
    Entry entry = lookUp(id);
    if (!(entry instanceof Conflict conflict)) {
      conflictingIds.remove(id);
    } else if (conflictingIds.add(id)) {
      warn("Partitions " + conflict.partitions() + " disagree on user " + id + ". Write it again.");
    }
    return entry;
  }

  private void set(int partition, long id, byte[] value) {
    store(partition, id, value);
    if (checkOnArrival) {
      check(id); // Notes a conflict that this record began or ended.
    }
  }

  private void store(int partition, long id, byte[] value) {
    long stamp = maps.writeLock();
    try {
      while (partitions.size() <= partition) {
        partitions.add(new SortedLongMap());
      }
      partitions.get(partition).put(id, value);
    } finally {
      maps.unlockWrite(stamp);
    }
  }

  /** By partition. */
  private Map<Integer, byte[]> valuesOf(long id) {
    Map<Integer, byte[]> values = new TreeMap<>();
    long stamp = maps.readLock();
    try {
      for (int partition = 0; partition < partitions.size(); partition++) {
        byte[] value = partitions.get(partition).get(id);
        if (value != null) {
          values.put(partition, value);
        }
      }
    } finally {
      maps.unlockRead(stamp);
    }
    return values;
  }

  private byte[] checked(int partition, long id, byte[] value) {
    byte[] json = UserJson.normalize(id, value);
    if (json == null) {
      unreadableValues++;
      warn("User " + id + " is absent: its value in partition " + partition + " is unreadable.");
      return NO_USER;
    }
    return json;
  }

  private static boolean isNoUser(byte[] value) {
    return value.length == 0;
  }

  private OptionalLong nextId(OptionalLong id) {
    return id.getAsLong() == Long.MAX_VALUE ? OptionalLong.empty() : ceilingId(id.getAsLong() + 1);
  }

  private synchronized OptionalLong ceilingId(long id) {
    OptionalLong least = OptionalLong.empty();
    for (SortedLongMap partition : partitions) {
      OptionalLong next = partition.ceilingKey(id);
      if (next.isPresent() && (least.isEmpty() || next.getAsLong() < least.getAsLong())) {
        least = next;
      }
    }
    return least;
  }

  private void warn(String message) {
    if (++warnings <= MAX_WARNINGS) {
      LOG.warn("{}{}", message, warnings == MAX_WARNINGS ? " /healthz counts any more." : "");
    }
  }
}
