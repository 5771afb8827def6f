package workshop.dashboard;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.DescribeConfigsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;
import workshop.dashboard.LogView.Request;
import workshop.dashboard.LogView.Strip;
import workshop.dashboard.Topology.Partition;
import workshop.dashboard.Topology.Topic;

/** Keeps up to date the views that tabs are showing, and no others. Equal requests share one. */
final class LogWatch {
  /** The page's view.js has these two as well. */
  private static final int PARTITIONS_PER_PAGE = 6;

  private static final int PARTITIONS_IN_OVERVIEW = 100;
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
    final Map<TopicPartition, StripWatch> strips = new HashMap<>();
    String topicId = "";
    long lastRecheck = System.nanoTime();
    volatile long lastAsked;
    volatile Optional<LogView> view = Optional.empty();
  }

  private final Map<Request, Watched> watched = new ConcurrentHashMap<>();

  /** By the topic's id, so that paging does not start them again. */
  private final Map<String, Rates> rates = new HashMap<>();

  private final Timeline timeline;
  private final IntFunction<Optional<Path>> dataFolders;

  LogWatch(Timeline timeline, IntFunction<Optional<Path>> dataFolders) {
    this.timeline = timeline;
    this.dataFolders = dataFolders;
  }

  /** The latest view, which is empty until the next look. It asks the cluster nothing. */
  Optional<LogView> viewFor(Request wanted) {
    Map<Integer, Long> rows = new HashMap<>(wanted.from());
    rows.replaceAll((_, offset) -> offset - offset % StripWatch.OFFSETS_PER_ROW);
    Request request = new Request(wanted.topic(), wanted.firstPartition(), rows);
    Watched found =
        watched.size() < MAX_VIEWS
            ? watched.computeIfAbsent(request, _ -> asked(new Watched()))
            : watched.get(request);
    return found == null ? Optional.empty() : asked(found).view;
  }

  private static Watched asked(Watched watched) {
    watched.lastAsked = System.nanoTime();
    return watched;
  }

  void look(Link link, Topology topology) {
    watched.values().removeIf(it -> System.nanoTime() - it.lastAsked > FORGET_AFTER.toNanos());
    watched.forEach((request, it) ->
        it.view =
            topology.topic(request.topic()).map(topic -> view(link, topology, topic, request, it)));
    rates.keySet().retainAll(watched.values().stream().map(it -> it.topicId).toList());
  }

  private LogView view(Link link, Topology topology, Topic topic, Request request, Watched it) {
    if (!it.topicId.equals(topic.id())) {
      it.topicId = topic.id();
      it.strips.clear();
    }
    List<Partition> shown =
        topic.partitions().stream()
            .skip(request.firstPartition())
            .limit(PARTITIONS_PER_PAGE)
            .toList();
    Stream<Partition> overview = topic.partitions().stream().limit(PARTITIONS_IN_OVERVIEW);
    List<TopicPartition> led = led(shown.stream(), topic, topology);
    Map<String, String> settings = settings(link, topic.name());
    Map<TopicPartition, Long> starts = link.offsets(led, OffsetSpec.earliest());
    Map<TopicPartition, Long> ends =
        link.offsets(
            led(Stream.concat(overview, shown.stream()), topic, topology), OffsetSpec.latest());
    Map<Integer, Double> recent =
        rates.computeIfAbsent(topic.id(), _ -> new Rates()).with(System.nanoTime(), ends);
    // After the ends, or any new record would look like an open transaction.
    Map<TopicPartition, Long> stables =
        link.offsets(led, OffsetSpec.latest(), IsolationLevel.READ_COMMITTED);
    int span = StripWatch.OFFSETS_PER_ROW * (topic.partitions().size() == 1 ? 6 : 2);
    boolean recheck =
        settings.getOrDefault(TopicConfig.CLEANUP_POLICY_CONFIG, "").contains("compact")
            && isDue(it);

    List<Strip> strips = new ArrayList<>();
    for (Partition partition : shown) {
      TopicPartition name = new TopicPartition(topic.name(), partition.number());
      StripWatch strip = it.strips.computeIfAbsent(name, _ -> new StripWatch(name, timeline));
      Long start = starts.get(name);
      Long end = ends.get(name);
      Long stable = stables.get(name);
      if (start == null || end == null || stable == null) {
        strip.lastSeen().ifPresent(strips::add);
      } else {
        int leader = partition.leader();
        var log =
            new StripWatch.Log(
                leader, dataFolders.apply(leader), start, Math.min(stable, end), end);
        long from = request.from().getOrDefault(partition.number(), end);
        try {
          strips.add(strip.look(link, log, from, span, recheck));
        } catch (KafkaException unreadable) {
          strip.lastSeen().ifPresent(strips::add);
        }
      }
    }
    return new LogView(topic.id(), settings, recent, span, strips);
  }

  /** A request for any other would only time out, and hold up the rest. */
  private static List<TopicPartition> led(Stream<Partition> some, Topic topic, Topology topology) {
    return some.filter(topology::hasLiveLeader)
        .map(partition -> new TopicPartition(topic.name(), partition.number()))
        .toList();
  }

  private static boolean isDue(Watched it) {
    long bytes = it.strips.values().stream().mapToLong(StripWatch::bytes).sum();
    boolean due = (System.nanoTime() - it.lastRecheck) / 1e9 * RECHECK_BYTES >= bytes;
    if (due) {
      it.lastRecheck = System.nanoTime();
    }
    return due;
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
}
