package workshop.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import workshop.dashboard.Topology.Partition;
import workshop.dashboard.Topology.Server;
import workshop.dashboard.Topology.State;
import workshop.dashboard.Topology.Topic;

class WordsTest {
  @Property(seed = "1", tries = 30)
  void aFailoverIsThreeLinesHoweverManyPartitionsMove(
      @ForAll @IntRange(min = 4, max = 300) int partitions) {
    Topology before = cluster(partitions, true);
    String which = "t-0, t-1, t-2 and " + (partitions - 3) + " more";

    assertThat(Changes.between(before, before)).isEmpty();
    assertThat(Changes.between(before, cluster(partitions, false)))
        .map(it -> it.textFor("t"))
        .containsExactly(
            "one went down", "two now leads " + which, "one left the in-sync replicas of " + which);
  }

  @Property(seed = "2", tries = 100)
  void aQueryGivesBackWhatThePageSent(
      @ForAll String topic,
      @ForAll @IntRange(max = 999) int partition,
      @ForAll @LongRange(max = 1L << 50) long offset) {
    String raw = "topic=" + URLEncoder.encode(topic, UTF_8) + "&from" + partition + "=" + offset;

    assertThat(Query.parse(raw).logRequest())
        .isEqualTo(new LogView.Request(topic, 0, Map.of(partition, offset)));
  }

  private static Topology cluster(int partitions, boolean firstIsUp) {
    List<Partition> all =
        IntStream.range(0, partitions)
            .mapToObj(number ->
                new Partition(
                    number,
                    firstIsUp ? 1 : 2,
                    List.of(1, 2),
                    firstIsUp ? List.of(1, 2) : List.of(2)))
            .toList();
    return new Topology(
        "id",
        List.of(
            new Server(1, "one", firstIsUp ? State.UP : State.DOWN),
            new Server(2, "two", State.UP)),
        null,
        List.of(new Topic("t", "id", all)),
        List.of());
  }
}
