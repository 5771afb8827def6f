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
import workshop.cluster.ClusterRegistry;
import workshop.cluster.Clusters;
import workshop.cluster.Node;
import workshop.dashboard.GroupWatch.Groups;
import workshop.dashboard.Topology.State;
import workshop.dashboard.Topology.Topic;
import workshop.support.Settings;
import workshop.support.SetupException;
import workshop.workspace.Workspace;

/**
 * The one poller that all tabs share. Servers, topics, groups and logs are looked at apart, so that
 * a group whose coordinator has died does not delay the report of that failure.
 */
final class ClusterPoller implements AutoCloseable {
  private static final Duration BETWEEN_LOOKS = Duration.ofMillis(250);

  /** Each attempt is a login, and a shared cluster may lock out a user who fails too often. */
  private static final Duration BETWEEN_LOGINS = Duration.ofSeconds(10);

  /** While the cluster is away, the rest is as it was last seen. The problem says why. */
  record Picture(
      @Nullable String problem,
      Topology topology,
      @Nullable Groups groups,
      @Nullable LogView log,
      List<Timeline.Event> timeline) {}

  private final Settings settings;
  private final Clusters clusters;
  private final Timeline timeline = new Timeline();
  private final LogWatch logs = new LogWatch(timeline, this::dataFolder);
  private final ServerWatch servers = new ServerWatch();
  private final Schemas schemas;
  private final ScheduledExecutorService threads = Executors.newScheduledThreadPool(4);

  private volatile @Nullable Link link;
  private volatile @Nullable String problem = "Connecting...";
  private volatile Optional<Cluster> ours = Optional.empty();
  private volatile Topology topology = Topology.UNKNOWN;
  private volatile GroupWatch groups = new GroupWatch();
  private Topology reported = Topology.UNKNOWN;
  private long nextAttempt = System.nanoTime();
  private boolean failedLastTime;
  private boolean outageIsInTimeline;

  ClusterPoller(Workspace workspace, Settings settings) {
    this.settings = settings;
    this.clusters = new Clusters(workspace, settings.brokerPort());
    this.schemas = new Schemas(new ClusterRegistry(workspace, settings));
    repeat(this::lookAtTopology);
    repeat(() -> ours.ifPresentOrElse(servers::look, () -> whileLinked(servers::look)));
    repeat(() ->
        whileLinked(it -> groups.look(it, settings.prefixed(""), topology).forEach(timeline::add)));
    repeat(() -> whileLinked(it -> logs.look(it, topology)));
  }

  /** With no topic named, the first is shown. */
  Picture picture(LogView.Request request) {
    Topology seen = topology;
    String topic =
        request.topic().isEmpty() && !seen.topics().isEmpty()
            ? seen.topics().getFirst().name()
            : request.topic();
    LogView log =
        logs.viewFor(new LogView.Request(topic, request.firstPartition(), request.from()))
            .orElse(null);
    return new Picture(problem, seen, groups.seen(), log, timeline.eventsFor(topic));
  }

  /** Finding a schema can take seconds, so the page asks first without it. */
  Optional<RecordDetail> record(TopicPartition name, long offset, boolean withSchemas) {
    Topology seen = topology;
    List<RecordDetail> found = new ArrayList<>();
    whileLinked(current -> {
      List<RecordReader.Entry> entries = new ArrayList<>();
      seen.partition(name)
          .ifPresent(
              it -> current.reader().read(name, it.leader(), offset, offset + 1, entries::add));
      entries.removeIf(entry -> entry.role().isMarker());
      for (RecordReader.Entry entry : entries) {
        Topic topic = seen.topic(name.topic()).orElseThrow();
        found.add(
            RecordDetail.of(
                entry.record(),
                bytes ->
                    withSchemas
                        ? Avro.withSchema(
                            bytes, schema -> schemas.find(schema, topic, current, seen))
                        : Avro.recognise(bytes)));
      }
    });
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
      answered(TopologyWatch.look(current, settings.prefixed(""), names));
    } catch (RuntimeException e) {
      unlink();
      failed(e);
    }
  }

  private void answered(Topology now) {
    reported = now;
    if (!now.clusterId().equals(topology.clusterId())) {
      timeline.add("Watching a cluster of " + Changes.count(now.brokers().size(), "broker"));
      groups = new GroupWatch();
      topology = servers.correct(now);
    } else if (outageIsInTimeline) {
      timeline.add("The cluster answers again");
    }
    publishTopology();
    failedLastTime = false;
    outageIsInTimeline = false;
    problem = null;
  }

  private void failed(RuntimeException failure) {
    publishTopology();
    // The request may have gone to a broker that was stopping. New clients find the others.
    boolean mayBeOneBroker = problem == null && !failedLastTime;
    failedLastTime = true;
    if (mayBeOneBroker) {
      return;
    }
    if (servers.probed().containsValue(State.UP)) {
      problem = "A broker is up, but has not described the cluster yet.";
      return;
    }
    if (!outageIsInTimeline && !topology.brokers().isEmpty()) {
      timeline.add("The cluster stopped answering");
      outageIsInTimeline = true;
    }
    // Only our own messages are known to hold no secret.
    problem =
        failure instanceof SetupException
            ? failure.getMessage()
            : "The cluster does not answer (" + failure.getClass().getSimpleName() + ").";
  }

  private void publishTopology() {
    Topology now = servers.correct(reported);
    Changes.between(topology, now).forEach(timeline::add);
    topology = now;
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
