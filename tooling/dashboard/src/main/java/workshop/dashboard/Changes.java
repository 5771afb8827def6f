package workshop.dashboard;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import workshop.dashboard.Group.Member;
import workshop.dashboard.GroupWatch.Groups;
import workshop.dashboard.Topology.Partition;
import workshop.dashboard.Topology.Server;
import workshop.dashboard.Topology.State;
import workshop.dashboard.Topology.Topic;

/** Describes the difference between two polls of the cluster. */
final class Changes {
  private final Map<Wording, List<String>> subjects = new LinkedHashMap<>();

  private record Wording(String before, String after) {}

  private Changes() {}

  static List<Sentence> between(Topology before, Topology now) {
    Changes changes = new Changes();
    for (Server broker : now.brokers()) {
      before.brokers().stream()
          .filter(old -> old.id() == broker.id())
          .forEach(old -> changes.compare(old, broker));
    }
    Server oldController = before.controller();
    Server controller = now.controller();
    if (oldController != null && controller != null && !isBroker(controller, now)) {
      changes.compare(oldController, controller);
    }
    for (Topic topic : before.topics()) {
      if (same(topic, now).isEmpty()) {
        changes.note("Deleted: ", topic.name(), "");
      }
    }
    for (Topic topic : now.topics()) {
      same(topic, before)
          .ifPresentOrElse(
              old -> changes.compare(old, topic, now),
              () -> changes.note("New topic: ", topic.name(), ""));
    }
    return changes.sentences();
  }

  static List<Sentence> between(Groups before, Groups now) {
    Changes changes = new Changes();
    for (Group group : now.all()) {
      Optional<Group> old = before.named(group.name());
      // It may have had these members all along, out of our sight.
      if (old.isEmpty() && !before.complete()) {
        continue;
      }
      List<Member> were = old.map(Group::members).orElse(List.of());
      were.stream()
          .filter(it -> find(it, group.members()).isEmpty())
          .forEach(it -> changes.note("", nameOf(it), " left " + group.name()));
      group.members().stream()
          .filter(it -> find(it, were).isEmpty())
          .forEach(it -> changes.note("", nameOf(it), " joined " + group.name()));
      if (group.rebalancing() && old.filter(Group::rebalancing).isEmpty()) {
        changes.note("A rebalance began in ", group.name(), "");
      }
      for (Member member : group.members()) {
        if (!find(member, were)
            .map(Member::partitions)
            .orElse(List.of())
            .equals(member.partitions())) {
          member
              .partitions()
              .forEach(partition ->
                  changes.note(nameOf(member) + " now reads ", partition, " for " + group.name()));
        }
      }
    }
    return changes.sentences();
  }

  static String count(int number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }

  private static boolean isBroker(Server server, Topology cluster) {
    return cluster.brokers().stream().anyMatch(broker -> broker.name().equals(server.name()));
  }

  private void compare(Server before, Server now) {
    if (now.state() != before.state()) {
      note(
          "",
          now.name(),
          switch (now.state()) {
            case UP -> before.state() == State.DOWN ? " came back" : " is up";
            case DOWN -> " went down";
            case UNKNOWN -> " may be up or down";
          });
    }
  }

  private void compare(Topic before, Topic now, Topology cluster) {
    if (now.partitions().size() > before.partitions().size()) {
      note("", now.name(), " now has " + count(now.partitions().size(), "partition"));
    }
    for (int i = 0; i < Math.min(before.partitions().size(), now.partitions().size()); i++) {
      Partition old = before.partitions().get(i);
      Partition partition = now.partitions().get(i);
      String name = now.name() + "-" + partition.number();
      if (partition.leader() != old.leader()) {
        note(
            partition.leader() == Topology.NO_LEADER
                ? "No broker leads "
                : cluster.nameOf(partition.leader()) + " now leads ",
            name,
            "");
      }
      for (int replica : partition.replicas()) {
        boolean inSync = partition.inSync().contains(replica);
        if (inSync != old.inSync().contains(replica)) {
          note(
              cluster.nameOf(replica)
                  + (inSync ? " is in sync again for " : " left the in-sync replicas of "),
              name,
              "");
        }
      }
    }
  }

  private void note(String before, String subject, String after) {
    subjects.computeIfAbsent(new Wording(before, after), _ -> new ArrayList<>()).add(subject);
  }

  private List<Sentence> sentences() {
    return subjects.entrySet().stream()
        .map(it -> new Sentence(it.getKey().before(), it.getValue(), it.getKey().after()))
        .toList();
  }

  private static Optional<Topic> same(Topic topic, Topology cluster) {
    return cluster.topic(topic.name()).filter(other -> other.id().equals(topic.id()));
  }

  private static Optional<Member> find(Member member, List<Member> members) {
    return members.stream().filter(other -> other.id().equals(member.id())).findFirst();
  }

  /**
   * Two instances of a program have the same client id. The page shows the same four characters.
   */
  private static String nameOf(Member member) {
    return member.client()
        + " ("
        + member.id().substring(Math.max(0, member.id().length() - 4))
        + ")";
  }
}
