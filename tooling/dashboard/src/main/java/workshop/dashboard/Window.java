package workshop.dashboard;

import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The records of one strip. It reads each once, and again only to see what the cleaner took. */
final class Window {
  /** A record, as much of it as a strip shows. */
  record Cell(long offset, @Nullable Blob key, boolean tombstone, int bytes) {}

  interface Log {
    /** Returns the offset up to which it has handed over every record. */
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

  /** Reads again what it holds, and returns how many of those records are gone. */
  int recheck(Log log) {
    long start = recheckFrom < readTo ? Math.max(from, recheckFrom) : from;
    NavigableMap<Long, Cell> still = new TreeMap<>();
    recheckFrom = log.read(start, readTo, cell -> still.put(cell.offset(), cell));
    int before = cells.size();
    cells.subMap(start, recheckFrom).keySet().retainAll(still.keySet());
    return before - cells.size();
  }

  List<Cell> cells() {
    return List.copyOf(cells.values());
  }

  /** Offsets from here on have not been read, so an empty cell there is not a gap. */
  long readTo() {
    return readTo;
  }

  long bytes() {
    return cells.values().stream().mapToLong(Cell::bytes).sum();
  }
}
