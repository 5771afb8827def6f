package workshop.usersapi.given;

import java.util.Arrays;
import java.util.OptionalLong;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A sorted map from long to bytes, kept in pages of sorted arrays. A TreeMap alone would add two
 * objects to each entry, and moving those is where a large load spends its time. Not thread-safe.
 */
public final class SortedLongMap {
  private static final int PAGE_SIZE = 128;

  /** Each page by the lowest key that belongs in it. Only the first can be empty. */
  private final TreeMap<Long, Page> pages = new TreeMap<>();

  public SortedLongMap() {
    pages.put(Long.MIN_VALUE, new Page());
  }

  public byte @Nullable [] get(long key) {
    Page page = pageFor(key);
    int index = page.search(key);
    return index >= 0 ? page.values[index] : null;
  }

  public void put(long key, byte[] value) {
    Page page = pageFor(key);
    int index = page.search(key);
    if (index >= 0) {
      page.values[index] = value;
    } else if (page.size < PAGE_SIZE) {
      page.insert(-index - 1, key, value);
    } else {
      Page upper = page.split();
      pages.put(upper.keys[0], upper);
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
    return pages.floorEntry(key).getValue();
  }

  private static final class Page {
    final long[] keys = new long[PAGE_SIZE];
    final byte[][] values = new byte[PAGE_SIZE][];
    int size;

    int search(long key) {
      return Arrays.binarySearch(keys, 0, size, key);
    }

    void insert(int index, long key, byte[] value) {
      System.arraycopy(keys, index, keys, index + 1, size - index);
      System.arraycopy(values, index, values, index + 1, size - index);
      keys[index] = key;
      values[index] = value;
      size++;
    }

    /** Moves the upper half to a new page. */
    Page split() {
      Page upper = new Page();
      upper.size = size / 2;
      size -= upper.size;
      System.arraycopy(keys, size, upper.keys, 0, upper.size);
      System.arraycopy(values, size, upper.values, 0, upper.size);
      Arrays.fill(values, size, PAGE_SIZE, null);
      return upper;
    }
  }
}
