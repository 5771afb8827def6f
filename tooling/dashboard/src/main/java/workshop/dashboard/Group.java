package workshop.dashboard;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A consumer group or a share group.
 *
 * @param kind classic, consumer, share or streams
 * @param lagHistory the group's total lag, in offsets, once a second; the newest is last
 */
record Group(
    String name,
    String kind,
    String state,
    boolean rebalancing,
    List<Member> members,
    List<Position> positions,
    List<Long> lagHistory) {
  /** The partitions are named as in {@code test-topic-0}. */
  record Member(String id, String client, List<String> partitions) {}

  /** The lag is unknown while the partition has no leader. */
  record Position(String topic, int partition, long offset, @Nullable Long lag) {}
}
