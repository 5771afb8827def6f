package workshop.sharegroups.soak;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import org.apache.kafka.clients.admin.ListShareGroupOffsetsSpec;
import org.apache.kafka.common.TopicPartition;
import workshop.checks.soak.Broker;
import workshop.checks.soak.Workload;

public final class SoakWorkload extends Workload {
  @Override
  public boolean isSlow() {
    return true;
  }

  @Override
  public int progress() {
    assertThat(broker.newRecordsIn("dlq." + topic.name()))
        .as("good jobs among the dead letters")
        .allMatch(letter -> letter.value() == null);
    return super.progress();
  }

  @Override
  public int members() {
    return Broker.resultOf(broker.admin.describeShareGroups(List.of(GROUP)).all())
        .get(GROUP)
        .members()
        .size();
  }

  @Override
  public IntPredicate committed() {
    var offsets =
        broker.admin.listShareGroupOffsets(Map.of(GROUP, new ListShareGroupOffsetsSpec()));
    var start =
        Broker.resultOf(offsets.partitionsToOffsetInfo(GROUP))
            .get(new TopicPartition(topic.name(), 0));
    return number -> start != null && number < start.startOffset();
  }
}
