package workshop.labs;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.kafka.clients.admin.GroupListing;
import workshop.support.ClusterConnection;
import workshop.support.Settings;
import workshop.support.SetupException;

/** A lab's topics and groups. A lab renames its topic or group if the name is taken. */
final class Names {
  private final Supplier<Set<String>> onCluster;
  private final Map<String, String> inRun = new HashMap<>();
  private final Set<String> unclaimed = new TreeSet<>();

  private Names(
      Supplier<Set<String>> onCluster, List<String> onPage, UnaryOperator<String> prefix) {
    this.onCluster = onCluster;
    Set<String> taken = new HashSet<>(onCluster.get());
    for (String name : onPage) {
      String free = prefix.apply(name);
      for (int number = 2; !taken.add(free); number++) {
        free = prefix.apply(name) + "-" + number;
      }
      inRun.put(name, free);
      unclaimed.add(free);
    }
  }

  static Names choose(Settings settings, List<String> onPage) {
    return new Names(() -> onCluster(settings), onPage, settings::prefixed);
  }

  /** For a cluster that is thrown away whole. */
  static Names none() {
    return new Names(Set::of, List.of(), name -> name);
  }

  /** Each name on the page, with the one that this run uses. */
  void forEach(BiConsumer<String, String> action) {
    inRun.forEach(action);
  }

  /**
   * The names that this text is the first to use. A lab may have waited long since it chose them.
   */
  List<String> claimFor(String text) {
    List<String> used = unclaimed.stream().filter(text::contains).toList();
    for (String name : used) {
      if (onCluster.get().contains(name)) {
        throw new SetupException(
            name + " has been created since the lab began, so the lab does not use it.",
            "Run the lab again. It will choose another name.");
      }
      unclaimed.remove(name);
    }
    return used;
  }

  private static Set<String> onCluster(Settings settings) {
    try (ClusterConnection cluster = ClusterConnection.open(settings)) {
      Set<String> names = new HashSet<>(cluster.await(cluster.admin().listTopics().names()));
      cluster.await(cluster.admin().listGroups().valid()).stream()
          .map(GroupListing::groupId)
          .forEach(names::add);
      return names;
    }
  }
}
