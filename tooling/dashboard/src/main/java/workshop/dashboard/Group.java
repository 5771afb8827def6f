package workshop.dashboard;

import java.util.List;
import org.apache.kafka.common.GroupType;
import org.jspecify.annotations.Nullable;

/**
 * A consumer group, a share group or a Streams group.
 *
 * @param letter stands for it on the page, for as long as the dashboard runs
 * @param known false while its coordinator does not answer. The rest is then as it was last seen
 * @param lagHistory the group's total lag, once a second; the newest is last
 */
record Group(
    String name,
    String letter,
    GroupType kind,
    boolean known,
    String state,
    boolean rebalancing,
    List<Member> members,
    List<Position> positions,
    List<Long> lagHistory) {
  /** The partitions are named as in {@code test-topic-0}. */
  record Member(String id, String client, List<String> partitions) {}

  /**
   * A committed offset, or a share group's start offset.
   *
   * @param lag as Kafka's tool for this kind of group gives it, or null if that is unknown
   * @param waitingSince the time from which there has been lag and no progress
   */
  record Position(
      String topic, int partition, long offset, @Nullable Long lag, long waitingSince) {}

  Group unknown() {
    return new Group(name, letter, kind, false, state, false, members, positions, lagHistory);
  }
}
