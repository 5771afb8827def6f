package workshop.usersapi.given;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.OptionalLong;
import java.util.TreeMap;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class SortedLongMapTest {
  @Property(seed = "7", tries = 50)
  void behavesAsATreeMap(@ForAll("keys") List<Long> keys) {
    var map = new SortedLongMap();
    var model = new TreeMap<Long, byte[]>();
    for (long key : keys) {
      byte[] value = new byte[1];
      map.put(key, value);
      model.put(key, value);
    }
    for (long key : keys) {
      for (long probe : new long[] {key - 1, key, key + 1}) {
        Long ceiling = model.ceilingKey(probe);
        assertThat(map.get(probe)).isSameAs(model.get(probe));
        assertThat(map.ceilingKey(probe))
            .isEqualTo(ceiling == null ? OptionalLong.empty() : OptionalLong.of(ceiling));
      }
    }
  }

  /** Enough to fill several pages: in any order, rising as ids usually do, and falling. */
  @Provide
  Arbitrary<List<Long>> keys() {
    Arbitrary<List<Long>> any =
        Arbitraries.oneOf(Arbitraries.longs(), Arbitraries.longs().between(-500, 500))
            .list()
            .ofSize(1000);
    return Arbitraries.oneOf(
        any,
        any.map(keys -> keys.stream().sorted().toList()),
        any.map(keys -> keys.stream().sorted((a, b) -> Long.compare(b, a)).toList()));
  }
}
