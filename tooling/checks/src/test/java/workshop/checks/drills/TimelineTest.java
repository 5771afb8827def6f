package workshop.checks.drills;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import workshop.checks.drills.History.Entry;
import workshop.checks.drills.History.Kind;
import workshop.support.TopicSpec;

class TimelineTest {
  static final Workload WORKLOAD =
      Workload.consuming(new TopicSpec("t", 2), "payment", item -> new byte[0], item -> new byte[0])
          .calling("booked", "");
  static final List<Item> ITEMS = WORKLOAD.items(10_000_000, Item.Kind.GOOD);

  /** The widest line that a verdict of 80 columns shows unwrapped. */
  private static final int WIDTH = 76;

  @Property(seed = "12", tries = 200)
  void theOrderInWhichThreadsHappenedToRunDoesNotShow(@ForAll Random random) {
    List<List<Entry>> partitions = List.of(workThrough(0), workThrough(1));
    List<Entry> history = new ArrayList<>();
    while (partitions.stream().anyMatch(left -> !left.isEmpty())) {
      List<Entry> next = partitions.get(random.nextInt(2));
      if (!next.isEmpty()) {
        history.add(next.remove(0));
      }
    }

    assertThat(tell(history, 1))
        .containsExactly(
            "poll      P0: 0 1 2   P1: 0 1",
            "booked    P0: 0 1 2   P1: 0 1",
            "poll      P0: 3 4   P1: 2 3",
            "booked    P0: 3 4   P1: 2 3",
            "commit    P0 at 5   P1 at 4");
  }

  @Example
  void aCommitAheadOfTheWorkKeepsItsPlace() {
    List<Item> batch = ITEMS.subList(0, 3);

    assertThat(
            tell(
                List.of(
                    entry(Kind.POLLED, batch),
                    entry(Kind.COMMITTED, batch),
                    entry(Kind.WORKED, batch.subList(0, 1))),
                0))
        .containsExactly("poll      P0: 0 1 2", "commit    P0 at 3", "booked    P0: 0");
  }

  @Property(seed = "12", tries = 200)
  void anyHistoryFitsTheScreen(@ForAll Random random) {
    List<Entry> history = new ArrayList<>();
    for (int left = random.nextInt(200); left > 0; left--) {
      Kind kind = List.of(Kind.values()).get(random.nextInt(Kind.values().length));
      Event event = List.of(Event.values()).get(random.nextInt(Event.values().length));
      List<Item> items = ITEMS.subList(random.nextInt(ITEMS.size()), ITEMS.size());
      history.add(
          new Entry(kind, random.nextInt(2), items, kind == Kind.EVENT ? event.lineInAStory : ""));
    }

    assertThat(tell(history, 1))
        .hasSizeLessThanOrEqualTo(Timeline.MAX_LINES)
        .allSatisfy(line -> assertThat(line).hasSizeLessThanOrEqualTo(WIDTH));
  }

  /** Each record is committed by itself, as soon as it is done. */
  private static List<Entry> workThrough(int partition) {
    List<Item> items = ITEMS.stream().filter(item -> item.partition() == partition).toList();
    List<Entry> entries = new ArrayList<>();
    for (int batch : List.of(0, 1)) {
      List<Item> polled = items.stream().filter(item -> item.batch() == batch).toList();
      entries.add(entry(Kind.POLLED, polled));
      for (Item item : polled) {
        entries.add(entry(Kind.WORKED, List.of(item)));
        entries.add(entry(Kind.COMMITTED, items.subList(0, items.indexOf(item) + 1)));
      }
    }
    return entries;
  }

  private static Entry entry(Kind kind, List<Item> items) {
    return new Entry(kind, 0, items, "");
  }

  private static List<String> tell(List<Entry> history, int lastBatch) {
    return new Timeline(WORKLOAD, Set.of(1), lastBatch).tell(history);
  }
}
