package workshop.dashboard;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.DescribeConsumerGroupsOptions;
import org.apache.kafka.clients.admin.DescribeShareGroupsOptions;
import org.apache.kafka.clients.admin.DescribeStreamsGroupsOptions;
import org.apache.kafka.clients.admin.GroupListing;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsOptions;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsSpec;
import org.apache.kafka.clients.admin.ListGroupsOptions;
import org.apache.kafka.clients.admin.ListShareGroupOffsetsOptions;
import org.apache.kafka.clients.admin.ListShareGroupOffsetsSpec;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.SharePartitionOffsetInfo;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.GroupState;
import org.apache.kafka.common.GroupType;
import org.apache.kafka.common.TopicPartition;
import workshop.dashboard.Group.Member;
import workshop.dashboard.Group.Position;

/** Asks for the groups, and remembers each one's lag. It joins none of them. */
final class GroupWatch {
  private static final int MAX_GROUPS = 100;
  private static final int SECONDS_OF_HISTORY = 90;
  private static final Set<GroupState> REBALANCING =
      Set.of(
          GroupState.PREPARING_REBALANCE,
          GroupState.COMPLETING_REBALANCE,
          GroupState.ASSIGNING,
          GroupState.RECONCILING);

  private long lastSecond;

  /** A group whose coordinator does not answer stays as it was last seen. */
  List<Group> look(Link link, String prefix, List<Group> before) {
    var result = link.admin().listGroups(new ListGroupsOptions().timeoutMs(link.timeLimitMillis()));
    List<GroupListing> listed =
        link.require(result.all()).stream()
            .filter(group -> group.groupId().startsWith(prefix))
            .sorted(Comparator.comparing(GroupListing::groupId))
            .limit(MAX_GROUPS)
            .toList();
    Map<String, List<Member>> members = members(link, listed);
    Map<String, Map<TopicPartition, Long>> offsets = offsets(link, listed);
    Map<TopicPartition, Long> ends =
        link.offsets(
            offsets.values().stream().flatMap(group -> group.keySet().stream()).toList(),
            OffsetSpec.latest());
    long second = TimeUnit.NANOSECONDS.toSeconds(System.nanoTime());

    List<Group> groups = new ArrayList<>();
    for (GroupListing listing : listed) {
      String name = listing.groupId();
      var earlier = before.stream().filter(group -> group.name().equals(name)).findFirst();
      if (!offsets.containsKey(name)) {
        earlier.ifPresent(groups::add);
        continue;
      }
      List<Position> positions = positions(offsets.get(name), ends);
      List<Long> history = new ArrayList<>(earlier.map(Group::lagHistory).orElse(List.of()));
      if (!positions.isEmpty() && positions.stream().allMatch(position -> position.lag() != null)) {
        if (second == lastSecond && !history.isEmpty()) {
          history.remove(history.size() - 1);
        }
        history.add(
            positions.stream().mapToLong(position -> Objects.requireNonNull(position.lag())).sum());
      }
      GroupState state = listing.groupState().orElse(GroupState.UNKNOWN);
      groups.add(
          new Group(
              name,
              typeOf(listing).toString().toLowerCase(Locale.ROOT),
              state.toString(),
              REBALANCING.contains(state),
              members.getOrDefault(name, earlier.map(Group::members).orElse(List.of())).stream()
                  .sorted(Comparator.comparing(Member::id))
                  .toList(),
              positions,
              List.copyOf(
                  history.subList(
                      Math.max(0, history.size() - SECONDS_OF_HISTORY), history.size()))));
    }
    lastSecond = second;
    return groups;
  }

  private static Map<String, List<Member>> members(Link link, List<GroupListing> listed) {
    int timeLimit = link.timeLimitMillis();
    var consumers =
        link.admin()
            .describeConsumerGroups(
                named(listed, GroupType.CLASSIC, GroupType.CONSUMER),
                new DescribeConsumerGroupsOptions().timeoutMs(timeLimit));
    var shares =
        link.admin()
            .describeShareGroups(
                named(listed, GroupType.SHARE),
                new DescribeShareGroupsOptions().timeoutMs(timeLimit));
    var streams =
        link.admin()
            .describeStreamsGroups(
                named(listed, GroupType.STREAMS),
                new DescribeStreamsGroupsOptions().timeoutMs(timeLimit));
    Map<String, List<Member>> members = new HashMap<>();
    link.answered(consumers.describedGroups())
        .forEach((name, group) ->
            members.put(
                name,
                group.members().stream()
                    .map(it ->
                        member(it.consumerId(), it.clientId(), it.assignment().topicPartitions()))
                    .toList()));
    link.answered(shares.describedGroups())
        .forEach((name, group) ->
            members.put(
                name,
                group.members().stream()
                    .map(it ->
                        member(it.consumerId(), it.clientId(), it.assignment().topicPartitions()))
                    .toList()));
    // A Streams member is given tasks rather than partitions.
    link.answered(streams.describedGroups())
        .forEach((name, group) ->
            members.put(
                name,
                group.members().stream()
                    .map(it -> member(it.memberId(), it.clientId(), List.of()))
                    .toList()));
    return members;
  }

  private static Map<String, Map<TopicPartition, Long>> offsets(
      Link link, List<GroupListing> listed) {
    List<String> committing =
        named(listed, GroupType.CLASSIC, GroupType.CONSUMER, GroupType.STREAMS);
    List<String> sharing = named(listed, GroupType.SHARE);
    var commits =
        link.admin()
            .listConsumerGroupOffsets(
                committing.stream()
                    .collect(
                        Collectors.toMap(name -> name, name -> new ListConsumerGroupOffsetsSpec())),
                new ListConsumerGroupOffsetsOptions().timeoutMs(link.timeLimitMillis()));
    var starts =
        link.admin()
            .listShareGroupOffsets(
                sharing.stream()
                    .collect(
                        Collectors.toMap(name -> name, name -> new ListShareGroupOffsetsSpec())),
                new ListShareGroupOffsetsOptions().timeoutMs(link.timeLimitMillis()));
    Map<String, Map<TopicPartition, Long>> offsets = new HashMap<>();
    for (String name : committing) {
      link.ifAnswered(commits.partitionsToOffsetAndMetadata(name))
          .ifPresent(found -> offsets.put(name, known(found, OffsetAndMetadata::offset)));
    }
    for (String name : sharing) {
      link.ifAnswered(starts.partitionsToOffsetInfo(name))
          .ifPresent(
              found -> offsets.put(name, known(found, SharePartitionOffsetInfo::startOffset)));
    }
    return offsets;
  }

  private static <T> Map<TopicPartition, Long> known(
      Map<TopicPartition, T> found, ToLongFunction<T> offset) {
    return found.entrySet().stream()
        .filter(entry -> entry.getValue() != null && offset.applyAsLong(entry.getValue()) >= 0)
        .collect(
            Collectors.toMap(Map.Entry::getKey, entry -> offset.applyAsLong(entry.getValue())));
  }

  private static List<Position> positions(
      Map<TopicPartition, Long> offsets, Map<TopicPartition, Long> ends) {
    List<Position> positions = new ArrayList<>();
    offsets.forEach((partition, offset) -> {
      Long end = ends.get(partition);
      positions.add(
          new Position(
              partition.topic(),
              partition.partition(),
              offset,
              end == null ? null : Math.max(0, end - offset)));
    });
    positions.sort(Comparator.comparing(Position::topic).thenComparingInt(Position::partition));
    return positions;
  }

  private static Member member(String id, String client, Collection<TopicPartition> partitions) {
    return new Member(
        id,
        client,
        partitions.stream()
            .sorted(
                Comparator.comparing(TopicPartition::topic)
                    .thenComparingInt(TopicPartition::partition))
            .map(TopicPartition::toString)
            .toList());
  }

  private static List<String> named(List<GroupListing> listed, GroupType... types) {
    return listed.stream()
        .filter(group -> List.of(types).contains(typeOf(group)))
        .map(GroupListing::groupId)
        .toList();
  }

  private static GroupType typeOf(GroupListing group) {
    return group.type().orElse(GroupType.CLASSIC);
  }
}
