package workshop.dashboard;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import org.apache.kafka.clients.admin.DescribeConfigsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;
import workshop.dashboard.LogView.Request;
import workshop.dashboard.LogView.Strip;
import workshop.dashboard.Topology.Partition;
import workshop.dashboard.Topology.Topic;

/**
 * Keeps up to date the strips that tabs are showing, and no others. Equal requests share a view.
 */
final class LogWatch {
  static final int PARTITIONS_PER_PAGE = 6;

  private static final int OFFSETS_PER_ROW = 20;
  private static final int KEY_BYTES_SHOWN = 40;
  private static final int MAX_VIEWS = 40;
  private static final Duration FORGET_AFTER = Duration.ofSeconds(3);

  /**
   * A strip of large records is looked at less often for the cleaner's work: this many a second.
   */
  private static final long RECHECK_BYTES = 512 * 1024;

  private static final List<String> SETTINGS_SHOWN =
      List.of(
          TopicConfig.CLEANUP_POLICY_CONFIG,
          TopicConfig.RETENTION_MS_CONFIG,
          TopicConfig.SEGMENT_MS_CONFIG,
          TopicConfig.MIN_IN_SYNC_REPLICAS_CONFIG);

  private static final class Watched {
    final Map<Integer, Window> windows = new HashMap<>();
    String topicId = "";
    long lastRecheck = System.nanoTime();
    volatile long lastAsked;
    volatile Optional<LogView> view = Optional.empty();
  }

  private final Map<Request, Watched> watched = new ConcurrentHashMap<>();
  private final Timeline timeline;

  LogWatch(Timeline timeline) {
    this.timeline = timeline;
  }

  /** The latest view, which is empty until the next look. It asks the cluster nothing. */
  Optional<LogView> viewFor(Request request) {
    Watched found =
        watched.size() < MAX_VIEWS
            ? watched.computeIfAbsent(request, key -> asked(new Watched()))
            : watched.get(request);
    return found == null ? Optional.empty() : asked(found).view;
  }

  private static Watched asked(Watched watched) {
    watched.lastAsked = System.nanoTime();
    return watched;
  }

  void look(Link link, Topology topology, IntFunction<Optional<Path>> dataFolders) {
    watched.values().removeIf(it -> System.nanoTime() - it.lastAsked > FORGET_AFTER.toNanos());
    watched.forEach((request, it) ->
        it.view =
            topology
                .topic(request.topic())
                .map(topic -> view(link, request, it, topic, dataFolders)));
  }

  private LogView view(
      Link link,
      Request request,
      Watched it,
      Topic topic,
      IntFunction<Optional<Path>> dataFolders) {
    if (!it.topicId.equals(topic.id())) {
      it.topicId = topic.id();
      it.windows.clear();
      it.view = Optional.empty();
    }
    List<Partition> partitions =
        topic.partitions().stream()
            .skip(request.firstPartition())
            .limit(PARTITIONS_PER_PAGE)
            .toList();
    List<TopicPartition> led =
        partitions.stream()
            .filter(partition -> partition.leader() != Topology.NO_LEADER)
            .map(partition -> new TopicPartition(topic.name(), partition.number()))
            .toList();
    Map<String, String> settings = settings(link, topic.name());
    Map<TopicPartition, Long> starts = link.offsets(led, OffsetSpec.earliest());
    Map<TopicPartition, Long> ends = link.offsets(led, OffsetSpec.latest());
    int span = OFFSETS_PER_ROW * (topic.partitions().size() == 1 ? 6 : 2);
    boolean recheck =
        settings.getOrDefault(TopicConfig.CLEANUP_POLICY_CONFIG, "").contains("compact")
            && isDue(it);

    List<Strip> strips = new ArrayList<>();
    for (Partition partition : partitions) {
      TopicPartition name = new TopicPartition(topic.name(), partition.number());
      Optional<Strip> last =
          it.view.stream()
              .flatMap(view -> view.strips().stream())
              .filter(strip -> strip.partition() == partition.number())
              .findFirst();
      Long start = starts.get(name);
      Long end = ends.get(name);
      if (start == null || end == null) {
        last.ifPresent(strips::add);
        continue;
      }
      // In whole rows, so that a record keeps its place as new ones arrive.
      long newest = Math.max(0, (end / OFFSETS_PER_ROW + 1) * OFFSETS_PER_ROW - span);
      long from =
          Math.min(
              newest,
              request.from().getOrDefault(partition.number(), newest)
                  / OFFSETS_PER_ROW
                  * OFFSETS_PER_ROW);
      long to = Math.min(end, from + span);
      Window window = it.windows.computeIfAbsent(partition.number(), number -> new Window());
      Window.Log log = logOf(link, name);
      window.show(Math.min(to, Math.max(from, start)), to, log);
      int removed = recheck ? window.recheck(log) : 0;
      // Retention may have deleted records while we read. They must not be counted as compacted.
      boolean byCleaner =
          removed > 0 && start.equals(link.offsets(List.of(name), OffsetSpec.earliest()).get(name));
      if (byCleaner) {
        timeline.addOnce(
            "The cleaner removed "
                + Changes.count(removed, "record")
                + " from "
                + name
                + ", among offsets "
                + from
                + " to "
                + (to - 1));
      }
      if (last.isPresent() && start > last.get().start()) {
        timeline.addOnce(
            "The head of " + name + " was deleted: its log now starts at offset " + start);
      }
      List<Long> segments =
          dataFolders
              .apply(partition.leader())
              .map(folder -> segments(folder.resolve(name.toString())))
              .orElse(List.of());
      strips.add(
          new Strip(
              partition.number(),
              start,
              end,
              from,
              window.readTo(),
              window.cells(),
              segments.stream().filter(base -> base >= from && base < from + span).toList(),
              segments.isEmpty() ? -1 : segments.getLast()));
    }
    return new LogView(topic.name(), settings, span, strips);
  }

  private static boolean isDue(Watched it) {
    long bytes = it.windows.values().stream().mapToLong(Window::bytes).sum();
    boolean due = (System.nanoTime() - it.lastRecheck) / 1e9 * RECHECK_BYTES >= bytes;
    if (due) {
      it.lastRecheck = System.nanoTime();
    }
    return due;
  }

  private static Window.Log logOf(Link link, TopicPartition partition) {
    return (from, to, each) ->
        link.reader()
            .read(
                partition,
                from,
                to,
                record ->
                    each.accept(
                        new Window.Cell(
                            record.offset(),
                            Blob.of(record.key(), KEY_BYTES_SHOWN),
                            record.value() == null,
                            Math.max(0, record.serializedValueSize()))));
  }

  private static Map<String, String> settings(Link link, String topic) {
    var resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
    var options = new DescribeConfigsOptions().timeoutMs(link.timeLimitMillis());
    Map<String, String> shown = new TreeMap<>();
    link
        .answered(link.admin().describeConfigs(List.of(resource), options).values())
        .values()
        .stream()
        .flatMap(config -> config.entries().stream())
        .filter(entry -> SETTINGS_SHOWN.contains(entry.name()) && entry.value() != null)
        .filter(
            entry -> !entry.isDefault() || entry.name().equals(TopicConfig.CLEANUP_POLICY_CONFIG))
        .forEach(entry -> shown.put(entry.name(), entry.value()));
    return shown;
  }

  /** A segment's file is named after its first offset. */
  private static List<Long> segments(Path partitionFolder) {
    String[] names =
        partitionFolder.toFile().list((folder, name) -> name.matches("[0-9]{20}\\.log"));
    return names == null
        ? List.of()
        : Arrays.stream(names)
            .map(name -> Long.parseLong(name.replace(".log", "")))
            .sorted()
            .toList();
  }
}
