package workshop.dashboard;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import workshop.cluster.Cluster;
import workshop.cluster.Clusters;
import workshop.cluster.Node;
import workshop.support.Settings;
import workshop.support.SetupException;
import workshop.workspace.Workspace;

/**
 * The one poller that all tabs share. Brokers, groups and logs are looked at apart, so that a group
 * whose coordinator has died does not delay the report of that failure.
 */
final class ClusterPoller implements AutoCloseable {
  private static final Duration BETWEEN_LOOKS = Duration.ofMillis(250);

  /** Each attempt is a login, and a shared cluster may lock out a user who fails too often. */
  private static final Duration BETWEEN_LOGINS = Duration.ofSeconds(10);

  /** While the cluster is away, the rest is as it was last seen. The problem says why. */
  record Picture(
      @Nullable String problem,
      Topology topology,
      List<Group> groups,
      @Nullable LogView log,
      List<Timeline.Event> timeline) {}

  private final Settings settings;
  private final Clusters clusters;
  private final Timeline timeline = new Timeline();
  private final LogWatch logs = new LogWatch(timeline);
  private final GroupWatch groupWatch = new GroupWatch();
  private final ScheduledExecutorService threads = Executors.newScheduledThreadPool(3);

  private volatile @Nullable Link link;
  private volatile @Nullable String problem = "Connecting...";
  private volatile Optional<Cluster> ours = Optional.empty();
  private volatile Topology topology = Topology.UNKNOWN;
  private volatile @Nullable List<Group> groups;
  private long nextAttempt = System.nanoTime();

  ClusterPoller(Workspace workspace, Settings settings) {
    this.settings = settings;
    this.clusters = new Clusters(workspace, settings.brokerPort());
    repeat(this::lookAtTopology);
    repeat(() -> whileLinked(this::lookAtGroups));
    repeat(() -> whileLinked(current -> logs.look(current, topology, this::dataFolder)));
  }

  /** With no topic named, the first is shown. */
  Picture picture(LogView.Request request) {
    Topology seen = topology;
    String topic =
        request.topic().isEmpty() && !seen.topics().isEmpty()
            ? seen.topics().get(0).name()
            : request.topic();
    LogView log =
        logs.viewFor(new LogView.Request(topic, request.firstPartition(), request.from()))
            .orElse(null);
    List<Group> known = groups;
    return new Picture(problem, seen, known == null ? List.of() : known, log, timeline.events());
  }

  Optional<RecordDetail> record(String topic, int partition, long offset) {
    List<RecordDetail> found = new ArrayList<>();
    if (topology.topic(topic).filter(it -> partition < it.partitions().size()).isPresent()) {
      whileLinked(current ->
          current
              .reader()
              .read(
                  new TopicPartition(topic, partition),
                  offset,
                  offset + 1,
                  record -> found.add(RecordDetail.of(record))));
    }
    return found.stream().findFirst();
  }

  private void lookAtTopology() {
    try {
      Link current = link;
      if (current == null) {
        if (System.nanoTime() - nextAttempt < 0) {
          return;
        }
        if (settings.chosenServers().isPresent()) {
          nextAttempt = System.nanoTime() + BETWEEN_LOGINS.toNanos();
        }
        current = new Link(settings);
        link = current;
        ours = settings.chosenServers().isEmpty() ? clusters.find() : Optional.empty();
      }
      Map<Integer, String> names =
          ours.map(Cluster::brokers).orElse(List.of()).stream()
              .collect(Collectors.toMap(Node::id, Node::name));
      Topology now = TopologyWatch.look(current, settings.prefixed(""), names);
      if (now.clusterId().equals(topology.clusterId())) {
        if (problem != null) {
          timeline.add("The cluster answers again");
        }
        Changes.between(topology, now).forEach(timeline::add);
      } else {
        timeline.add("Watching a cluster of " + Changes.count(now.brokers().size(), "broker"));
        groups = null;
      }
      topology = now;
      problem = null;
    } catch (RuntimeException e) {
      if (problem == null) {
        timeline.add("The cluster stopped answering");
      }
      // Only our own messages are known to hold no secret.
      problem =
          e instanceof SetupException
              ? e.getMessage()
              : "The cluster does not answer (" + e.getClass().getSimpleName() + ").";
      unlink();
    }
  }

  private void lookAtGroups(Link current) {
    List<Group> before = groups;
    List<Group> now =
        groupWatch.look(current, settings.prefixed(""), before == null ? List.of() : before);
    if (before != null) {
      Changes.between(before, now).forEach(timeline::add);
    }
    groups = now;
  }

  private Optional<Path> dataFolder(int brokerId) {
    return ours.flatMap(cluster ->
        cluster.brokers().stream()
            .filter(node -> node.id() == brokerId)
            .findFirst()
            .flatMap(node -> cluster.dataFolder(node.name())));
  }

  private void whileLinked(Consumer<Link> look) {
    Link current = link;
    try {
      if (current != null && problem == null) {
        look.accept(current);
      }
    } catch (KafkaException | SetupException | IllegalStateException retriable) {
      // A leader is moving or the link is closing. An outage is the topology's to report.
    }
  }

  private void repeat(Runnable look) {
    Runnable reported =
        () -> {
          try {
            look.run();
          } catch (RuntimeException e) {
            // The executor would stop repeating, and the page would show an old picture as live.
            timeline.addOnce("A poll of the cluster failed: " + e.getClass().getSimpleName());
          }
        };
    threads.scheduleWithFixedDelay(reported, 0, BETWEEN_LOOKS.toMillis(), TimeUnit.MILLISECONDS);
  }

  private void unlink() {
    Link old = link;
    link = null;
    if (old != null) {
      old.close();
    }
  }

  @Override
  public void close() {
    threads.shutdown();
    unlink();
  }
}
