package workshop.dashboard;

import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.ConsumerGroupDescription;
import org.apache.kafka.clients.admin.DescribeConsumerGroupsOptions;
import org.apache.kafka.clients.admin.DescribeShareGroupsOptions;
import org.apache.kafka.clients.admin.DescribeStreamsGroupsOptions;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsOptions;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsSpec;
import org.apache.kafka.clients.admin.ListShareGroupOffsetsOptions;
import org.apache.kafka.clients.admin.ListShareGroupOffsetsSpec;
import org.apache.kafka.clients.admin.ShareGroupDescription;
import org.apache.kafka.clients.admin.StreamsGroupDescription;
import org.apache.kafka.clients.admin.StreamsGroupMemberAssignment.TaskIds;
import org.apache.kafka.common.GroupState;
import org.apache.kafka.common.GroupType;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.GroupIdNotFoundException;
import workshop.dashboard.Group.Member;

/** Kafka has other requests for each kind of group. This gives their answers in one form. */
record GroupRequests(Link link, Map<String, GroupType> kinds) {
  /** The state is DEAD if the group's coordinator says that there is no such group. */
  record Description(GroupState state, List<Member> members) {}

  /** Only a share group's coordinator knows the lag. */
  record Progress(long offset, Optional<Long> lag) {}

  /** A group whose coordinator does not answer is left out. */
  Map<String, Description> describe() {
    int timeLimit = link.timeLimitMillis();
    Map<String, KafkaFuture<Description>> answers = new HashMap<>();
    link.admin()
        .describeConsumerGroups(
            named(GroupType.CLASSIC, GroupType.CONSUMER),
            new DescribeConsumerGroupsOptions().timeoutMs(timeLimit))
        .describedGroups()
        .forEach((name, answer) -> answers.put(name, answer.thenApply(GroupRequests::consumers)));
    link.admin()
        .describeShareGroups(
            named(GroupType.SHARE), new DescribeShareGroupsOptions().timeoutMs(timeLimit))
        .describedGroups()
        .forEach((name, answer) -> answers.put(name, answer.thenApply(GroupRequests::sharers)));
    link.admin()
        .describeStreamsGroups(
            named(GroupType.STREAMS), new DescribeStreamsGroupsOptions().timeoutMs(timeLimit))
        .describedGroups()
        .forEach((name, answer) -> answers.put(name, answer.thenApply(GroupRequests::streams)));
    Map<String, Description> described = link.answered(answers);
    answers.forEach((name, answer) -> {
      if (Link.failedWith(answer, GroupIdNotFoundException.class)) {
        described.put(name, new Description(GroupState.DEAD, List.of()));
      }
    });
    return described;
  }

  /** The same holds here. A partition with no offset yet is left out too. */
  Map<String, Map<TopicPartition, Progress>> progress() {
    int timeLimit = link.timeLimitMillis();
    List<String> committing = named(GroupType.CLASSIC, GroupType.CONSUMER, GroupType.STREAMS);
    List<String> sharing = named(GroupType.SHARE);
    var commits =
        link.admin()
            .listConsumerGroupOffsets(
                each(committing, _ -> new ListConsumerGroupOffsetsSpec()),
                new ListConsumerGroupOffsetsOptions().timeoutMs(timeLimit));
    var starts =
        link.admin()
            .listShareGroupOffsets(
                each(sharing, _ -> new ListShareGroupOffsetsSpec()),
                new ListShareGroupOffsetsOptions().timeoutMs(timeLimit));
    Map<String, Map<TopicPartition, Progress>> all = new HashMap<>();
    link.answered(each(committing, commits::partitionsToOffsetAndMetadata))
        .forEach((name, found) ->
            all.put(name, known(found, it -> new Progress(it.offset(), Optional.empty()))));
    link.answered(each(sharing, starts::partitionsToOffsetInfo))
        .forEach((name, found) ->
            all.put(name, known(found, it -> new Progress(it.startOffset(), it.lag()))));
    return all;
  }

  private static Description consumers(ConsumerGroupDescription group) {
    return description(
        group.groupState(),
        group.members().stream()
            .map(it -> member(it.consumerId(), it.clientId(), it.assignment().topicPartitions())));
  }

  private static Description sharers(ShareGroupDescription group) {
    return description(
        group.groupState(),
        group.members().stream()
            .map(it -> member(it.consumerId(), it.clientId(), it.assignment().topicPartitions())));
  }

  private static Description streams(StreamsGroupDescription group) {
    return description(
        group.groupState(),
        group.members().stream()
            .map(it ->
                member(
                    it.memberId(),
                    it.clientId(),
                    it.assignment().activeTasks().stream()
                        .flatMap(tasks -> inputsOf(tasks, group))
                        .toList())));
  }

  /** A Streams member is given tasks. Each reads one partition of its subtopology's topics. */
  private static Stream<TopicPartition> inputsOf(TaskIds tasks, StreamsGroupDescription group) {
    return group.subtopologies().stream()
        .filter(it -> it.subtopologyId().equals(tasks.subtopologyId()))
        .flatMap(it ->
            Stream.concat(
                it.sourceTopics().stream(), it.repartitionSourceTopics().keySet().stream()))
        .flatMap(topic -> tasks.partitions().stream().map(it -> new TopicPartition(topic, it)));
  }

  private static Description description(GroupState state, Stream<Member> members) {
    return new Description(state, members.sorted(Comparator.comparing(Member::id)).toList());
  }

  private static Member member(String id, String client, Collection<TopicPartition> partitions) {
    return new Member(
        id,
        client,
        partitions.stream().sorted(GroupWatch.BY_NAME).map(TopicPartition::toString).toList());
  }

  private static <T> Map<TopicPartition, Progress> known(
      Map<TopicPartition, T> found, Function<T, Progress> progress) {
    return found.entrySet().stream()
        .filter(it -> it.getValue() != null && progress.apply(it.getValue()).offset() >= 0)
        .collect(Collectors.toMap(Map.Entry::getKey, it -> progress.apply(it.getValue())));
  }

  private static <T> Map<String, T> each(List<String> names, Function<String, T> value) {
    return names.stream().collect(Collectors.toMap(name -> name, value));
  }

  private List<String> named(GroupType... types) {
    return kinds.keySet().stream()
        .filter(name -> List.of(types).contains(kinds.get(name)))
        .toList();
  }
}
