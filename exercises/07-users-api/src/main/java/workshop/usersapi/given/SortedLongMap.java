package workshop.usersapi.given;

import java.util.Arrays;
import java.util.OptionalLong;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A sorted map from long to bytes, which it copies in and out. Not thread-safe.
 *
 * <p>A TreeMap would keep three objects for each entry, and moving those is where a large load
 * spends its time. Here a page of entries shares a few arrays.
 */
public final class SortedLongMap {
  private static final int PAGE_SIZE = 128;

  /** Each page by the lowest key that belongs in it. Only the first can be empty. */
  private final TreeMap<Long, Page> pages = new TreeMap<>();

  /** Ids mostly rise, so the page of the highest keys is tried before the tree is searched. */
  private Page last = new Page();

  public SortedLongMap() {
    pages.put(Long.MIN_VALUE, last);
  }

  public byte @Nullable [] get(long key) {
    Page page = pageFor(key);
    int index = page.search(key);
    return index >= 0 ? page.value(index) : null;
  }

  public void put(long key, byte[] value) {
    Page page = pageFor(key);
    int index = page.search(key);
    if (index >= 0) {
      page.write(index, value);
    } else if (page.size < PAGE_SIZE) {
      page.insert(-index - 1, key, value);
    } else {
      // Rising keys never come back to a page, so they leave it full rather than half empty.
      boolean rising = page == last && key > page.keys[PAGE_SIZE - 1];
      Page upper = page.splitAt(rising ? PAGE_SIZE - 1 : PAGE_SIZE / 2);
      pages.put(upper.keys[0], upper);
      if (page == last) {
        last = upper;
      }
      put(key, value);
    }
  }

  /** The lowest key that is not below this one. */
  public OptionalLong ceilingKey(long key) {
    Page page = pageFor(key);
    int found = page.search(key);
    int index = found >= 0 ? found : -found - 1;
    if (index < page.size) {
      return OptionalLong.of(page.keys[index]);
    }
    Long next = pages.higherKey(key);
    return next == null ? OptionalLong.empty() : OptionalLong.of(next);
  }

  private Page pageFor(long key) {
    return key >= last.keys[0] ? last : pages.floorEntry(key).getValue();
  }

  /** Keys in order, and where each one's value is in {@code bytes}. */
  private static final class Page {
    final long[] keys = new long[PAGE_SIZE];
    final int[] starts = new int[PAGE_SIZE];
    final int[] lengths = new int[PAGE_SIZE];
    int size;
    byte[] bytes = {};
    int used;

    int search(long key) {
      boolean beyond = size > 0 && key > keys[size - 1];
      return beyond ? -size - 1 : Arrays.binarySearch(keys, 0, size, key);
    }

    byte[] value(int index) {
      return Arrays.copyOfRange(bytes, starts[index], starts[index] + lengths[index]);
    }

    void insert(int index, long key, byte[] value) {
      if (index < size) {
        copyEntries(index, this, index + 1);
      }
      keys[index] = key;
      size++;
      write(index, value);
    }

    /** Appends the value. The one that it replaces stays behind until the array is full. */
    void write(int index, byte[] value) {
      starts[index] = 0;
      lengths[index] = 0;
      if (value.length > bytes.length - used) {
        int needed = Math.addExact(liveBytes(), value.length);
        moveValuesTo(new byte[Math.addExact(needed, needed / 4)]);
      }
      System.arraycopy(value, 0, bytes, used, value.length);
      starts[index] = used;
      lengths[index] = value.length;
      used += value.length;
    }

    /** Moves the entries from this index on to a new page. */
    Page splitAt(int index) {
      Page upper = new Page();
      copyEntries(index, upper, 0);
      upper.size = size - index;
      upper.bytes = bytes;
      size = index;
      moveValuesTo(new byte[liveBytes()]);
      // The new page is the likelier to grow, so it takes over the array that has room.
      byte[] roomy = upper.bytes;
      upper.moveValuesTo(new byte[upper.liveBytes()]);
      upper.moveValuesTo(roomy);
      return upper;
    }

    private void copyEntries(int from, Page target, int to) {
      System.arraycopy(keys, from, target.keys, to, size - from);
      System.arraycopy(starts, from, target.starts, to, size - from);
      System.arraycopy(lengths, from, target.lengths, to, size - from);
    }

    private int liveBytes() {
      int sum = 0;
      for (int i = 0; i < size; i++) {
        sum += lengths[i];
      }
      return sum;
    }

    private void moveValuesTo(byte[] target) {
      used = 0;
      for (int i = 0; i < size; i++) {
        System.arraycopy(bytes, starts[i], target, used, lengths[i]);
        starts[i] = used;
        used += lengths[i];
      }
      bytes = target;
    }
  }
}
