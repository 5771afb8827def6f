package workshop.dashboard;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.admin.ListGroupsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.GroupState;
import org.apache.kafka.common.GroupType;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import workshop.dashboard.Group.Position;
import workshop.dashboard.GroupRequests.Description;
import workshop.dashboard.GroupRequests.Progress;

/** Follows one cluster's groups, and remembers each one's lag. It joins none of them. */
final class GroupWatch {
  static final Comparator<TopicPartition> BY_NAME =
      Comparator.comparing(TopicPartition::topic).thenComparingInt(TopicPartition::partition);

  private static final int MAX_GROUPS = 100;
  private static final int SECONDS_OF_HISTORY = 90;
  private static final int LETTERS = 26;
  private static final Set<GroupState> REBALANCING =
      Set.of(
          GroupState.PREPARING_REBALANCE,
          GroupState.COMPLETING_REBALANCE,
          GroupState.ASSIGNING,
          GroupState.RECONCILING);

  /** Unless it is complete, there may be others, whose coordinators do not answer. */
  record Groups(List<Group> all, boolean complete) {
    Optional<Group> named(String name) {
      return all.stream().filter(group -> group.name().equals(name)).findFirst();
    }
  }

  private final Map<String, String> letters = new HashMap<>();
  private volatile @Nullable Groups seen;
  private long lastSecond;

  /** Null until the first look. */
  @Nullable Groups seen() {
    return seen;
  }

  /** Returns what has changed. */
  List<Sentence> look(Link link, String prefix, Topology topology) {
    Groups before = Objects.requireNonNullElse(seen, new Groups(List.of(), false));
    var listing =
        link.admin().listGroups(new ListGroupsOptions().timeoutMs(link.timeLimitMillis()));
    // While a coordinator moves, no broker lists its groups. So we also ask for those that we know.
    SortedMap<String, GroupType> kinds = new TreeMap<>();
    before.all().forEach(group -> kinds.put(group.name(), group.kind()));
    link.ifAnswered(listing.valid()).stream()
        .flatMap(Collection::stream)
        .filter(group -> group.groupId().startsWith(prefix))
        .forEach(group -> kinds.put(group.groupId(), group.type().orElse(GroupType.CLASSIC)));
    while (kinds.size() > MAX_GROUPS) {
      kinds.pollLastEntry();
    }
    boolean complete = link.ifAnswered(listing.all()).isPresent() && topology.canListEveryGroup();

    Map<String, Description> described = new GroupRequests(link, kinds).describe();
    Map<String, GroupType> alive = new HashMap<>(kinds);
    alive.keySet().removeIf(name -> !described.containsKey(name) || isDead(described.get(name)));
    Map<String, Map<TopicPartition, Progress>> progress = new GroupRequests(link, alive).progress();
    Map<TopicPartition, Long> ends =
        link.offsets(
            progress.values().stream()
                .flatMap(group -> group.keySet().stream())
                .distinct()
                .filter(it -> topology.partition(it).map(topology::hasLiveLeader).orElse(true))
                .toList(),
            OffsetSpec.latest());

    long second = TimeUnit.NANOSECONDS.toSeconds(System.nanoTime());
    List<Group> groups = new ArrayList<>();
    boolean allDescribed = true;
    for (var entry : kinds.entrySet()) {
      String name = entry.getKey();
      Optional<Group> earlier = before.named(name);
      Description description = described.get(name);
      Map<TopicPartition, Progress> offsets = progress.get(name);
      if (description != null && offsets != null) {
        List<Position> positions = positions(entry.getValue(), offsets, ends, earlier);
        groups.add(
            new Group(
                name,
                letterOf(name),
                entry.getValue(),
                true,
                description.state().toString(),
                REBALANCING.contains(description.state()),
                description.members(),
                positions,
                history(earlier, positions, second == lastSecond)));
      } else if (!(complete && isDead(description))) {
        earlier.map(Group::unknown).ifPresent(groups::add);
        allDescribed &= earlier.isPresent();
      }
    }
    lastSecond = second;
    Groups now = new Groups(groups, complete && allDescribed);
    seen = now;
    return Changes.between(before, now);
  }

  private static boolean isDead(@Nullable Description description) {
    return description != null && description.state() == GroupState.DEAD;
  }

  private String letterOf(String name) {
    int next = letters.size();
    return letters.computeIfAbsent(
        name, _ -> (char) ('A' + next % LETTERS) + (next < LETTERS ? "" : "" + next / LETTERS));
  }

  private static List<Position> positions(
      GroupType kind,
      Map<TopicPartition, Progress> offsets,
      Map<TopicPartition, Long> ends,
      Optional<Group> earlier) {
    Map<TopicPartition, Position> before = new HashMap<>();
    earlier.stream()
        .flatMap(group -> group.positions().stream())
        .forEach(it -> before.put(new TopicPartition(it.topic(), it.partition()), it));
    return offsets.entrySet().stream()
        .sorted(Map.Entry.comparingByKey(BY_NAME))
        .map(entry -> {
          TopicPartition partition = entry.getKey();
          long offset = entry.getValue().offset();
          // A share group finishes records in any order, so many after its start offset are done.
          Long lag =
              kind == GroupType.SHARE
                  ? entry.getValue().lag().orElse(null)
                  : Optional.ofNullable(ends.get(partition)).map(end -> end - offset).orElse(null);
          Position old = before.get(partition);
          long since =
              old != null && isStillWaiting(old, offset, lag)
                  ? old.waitingSince()
                  : System.currentTimeMillis();
          return new Position(partition.topic(), partition.partition(), offset, lag, since);
        })
        .toList();
  }

  private static boolean isStillWaiting(Position old, long offset, @Nullable Long lag) {
    Long oldLag = old.lag();
    return old.offset() == offset && lag != null && oldLag != null && oldLag > 0 && lag >= oldLag;
  }

  private static List<Long> history(
      Optional<Group> earlier, List<Position> positions, boolean inTheSameSecond) {
    List<Long> history = new ArrayList<>(earlier.map(Group::lagHistory).orElse(List.of()));
    if (!positions.isEmpty() && positions.stream().allMatch(position -> position.lag() != null)) {
      if (inTheSameSecond && !history.isEmpty()) {
        history.removeLast();
      }
      history.add(positions.stream().mapToLong(it -> Objects.requireNonNull(it.lag())).sum());
    }
    return history.stream().skip(Math.max(0, history.size() - SECONDS_OF_HISTORY)).toList();
  }
}
