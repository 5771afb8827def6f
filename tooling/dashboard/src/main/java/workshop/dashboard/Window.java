package workshop.dashboard;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The entries of one strip. It reads each once, and again only to see what the cleaner took or how
 * a transaction ended.
 */
final class Window {
  /** A record or a marker, as much of it as a strip shows. */
  record Cell(
      long offset,
      @Nullable Blob key,
      boolean tombstone,
      int bytes,
      Role role,
      @JsonIgnore long producer) {
    Cell as(Role known) {
      return new Cell(offset, key, tombstone, bytes, known, producer);
    }
  }

  interface Log {
    /** Returns the offset up to which it has handed over every entry. */
    long read(long from, long to, Consumer<Cell> each);
  }

  private final NavigableMap<Long, Cell> cells = new TreeMap<>();
  private long from;
  private long readTo;
  private long recheckFrom;

  /** Moves to these offsets, and reads those that it has not read yet. */
  void show(long newFrom, long to, Log log) {
    if (newFrom < from || newFrom > readTo || to < readTo) {
      cells.clear();
      readTo = newFrom;
    }
    from = newFrom;
    cells.headMap(from).clear();
    readTo = log.read(readTo, to, cell -> cells.put(cell.offset(), cell));
  }

  /** Makes it read again from the first record whose outcome the broker can now tell. */
  void settle(long stable) {
    cells.headMap(stable).values().stream()
        .filter(cell -> cell.role() == Role.UNDECIDED)
        .findFirst()
        .ifPresent(cell -> readTo = cell.offset());
    cells.tailMap(readTo).clear();
  }

  /** Reads again what it holds, and returns how many of those records are gone. */
  int recheck(Log log) {
    long start = recheckFrom < readTo ? Math.max(from, recheckFrom) : from;
    NavigableMap<Long, Cell> still = new TreeMap<>();
    recheckFrom = log.read(start, readTo, cell -> still.put(cell.offset(), cell));
    int before = countRecords();
    cells.subMap(start, recheckFrom).keySet().retainAll(still.keySet());
    return before - countRecords();
  }

  /**
   * A record past the last stable offset has the outcome of its producer's next marker.
   *
   * @param openSince for each producer, the first offset of the transaction that it has open
   */
  List<Cell> cells(Map<Long, Long> openSince) {
    Map<Long, Role> outcomes = new HashMap<>();
    List<Cell> newestFirst = new ArrayList<>();
    for (Cell cell : cells.descendingMap().values()) {
      if (cell.role().isMarker()) {
        outcomes.put(
            cell.producer(), cell.role() == Role.ABORT_MARKER ? Role.ABORTED : Role.COMMITTED);
      }
      boolean open = cell.offset() >= openSince.getOrDefault(cell.producer(), Long.MAX_VALUE);
      newestFirst.add(
          cell.role() == Role.UNDECIDED
              ? cell.as(outcomes.getOrDefault(cell.producer(), open ? Role.OPEN : Role.UNDECIDED))
              : cell);
    }
    return newestFirst.reversed();
  }

  /** Offsets from here on have not been read, so an empty cell there is not a gap. */
  long readTo() {
    return readTo;
  }

  long bytes() {
    return cells.values().stream().mapToLong(Cell::bytes).sum();
  }

  private int countRecords() {
    return (int) cells.values().stream().filter(cell -> !cell.role().isMarker()).count();
  }
}
