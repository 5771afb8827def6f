package workshop.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class WindowTest {
  static final int END = 100;
  private static final int SPAN = 20;

  /** Each move goes to an offset, and then compacts one record near it away. */
  @Property(seed = "5", tries = 200)
  void showsExactlyWhatIsThereAndCountsOnlyWhatItHadRead(
      @ForAll @Size(max = 12) List<@IntRange(max = END - 1) Integer> moves,
      @ForAll @IntRange(min = 1, max = SPAN) int offsetsPerRead) {
    TreeSet<Long> offsets = new TreeSet<>();
    for (long offset = 0; offset < END; offset++) {
      offsets.add(offset);
    }
    Window.Log log =
        (from, to, each) -> {
          long reached = Math.min(to, from + offsetsPerRead);
          offsets
              .subSet(from, reached)
              .forEach(it -> each.accept(new Window.Cell(it, null, false, 1, Role.PLAIN, -1)));
          return reached;
        };
    Window window = new Window();

    for (long from : moves) {
      long to = Math.min(END, from + SPAN);
      do {
        window.show(from, to, log);
      } while (window.readTo() < to);
      long victim = from + offsetsPerRead;
      int expected = offsets.remove(victim) && victim < to ? 1 : 0;
      int removed = 0;
      for (int look = 0; look < 2 * SPAN; look++) {
        removed += window.recheck(log);
      }

      assertThat(removed).isEqualTo(expected);
      assertThat(window.cells(Map.of()).stream().map(Window.Cell::offset))
          .containsExactlyElementsOf(offsets.subSet(from, to));
    }
  }
}
