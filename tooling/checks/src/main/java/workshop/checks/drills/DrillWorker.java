package workshop.checks.drills;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import workshop.agent.drills.DrillDriver;
import workshop.agent.drills.DrillInterceptor;
import workshop.agent.drills.DrillPartitioner;
import workshop.agent.drills.HostMain;
import workshop.agent.drills.ProgramTime;
import workshop.agent.drills.ProgramTime.Pace;
import workshop.checks.drills.Topics.Topic;
import workshop.checks.harness.Clock;
import workshop.checks.harness.ProgramLauncher;
import workshop.checks.harness.Run;
import workshop.checks.harness.ScratchGroup;
import workshop.checks.harness.ScratchTopic;
import workshop.support.RegistryConnection;
import workshop.support.SetupException;
import workshop.support.TopicSpec;
import workshop.workspace.FreePorts;

/** Where drills run one after another: their names on the broker, their topics and their hosts. */
final class DrillWorker implements AutoCloseable {
  private static final Duration TO_START_A_JVM = Duration.ofSeconds(60);

  private final Run run;
  private final ProgramLauncher launcher;
  private final Path classes;
  private final Workload workload;
  private final long firstToken;
  private final String name;
  private final List<Host> hosts = new ArrayList<>();
  private final Map<Item.Kind, Topics> topicsByOddRecord = new EnumMap<>(Item.Kind.class);
  private final List<ScratchTopic> others = new ArrayList<>();
  private @Nullable Topic output;
  private @Nullable Topic retries;
  private int groups;
  private int starts;

  DrillWorker(Run run, ProgramLauncher launcher, Path classes, Workload workload, long firstToken) {
    this.run = run;
    this.launcher = launcher;
    this.classes = classes;
    this.workload = workload;
    this.firstToken = firstToken;
    this.name = run.word() + ".";
    hosts.add(new Host(launcher, classes));
  }

  DrillContext contextFor(Drill drill) {
    return new DrillContext(run.broker(), workload, topics(drill.oddRecord()), drill);
  }

  ScratchGroup newGroup() {
    return new ScratchGroup(run.broker(), run.name(name + "drill-" + ++groups));
  }

  Topics topics(Item.Kind oddRecord) {
    return topicsByOddRecord.computeIfAbsent(oddRecord, this::createTopics);
  }

  private Topics createTopics(Item.Kind oddRecord) {
    List<Item> items = workload.items(firstToken, oddRecord);
    if (topicsByOddRecord.isEmpty()) {
      output = workload.output == null ? null : create(workload.output, "", 1);
      retries = workload.retries == null ? null : create(workload.retries, "", 1);
      workload.otherTopics.forEach((other, fill) -> {
        others.add(create(other, "", 1).scratch());
        fill.accept(others.getLast(), items);
      });
    }
    if (output != null && !workload.consumes) {
      return new Topics(items, output, output, retries, others, 1 << 20);
    }
    Topic input = create(workload.topic, "-" + oddRecord, workload.isShared ? 1 : 2);
    return new Topics(
        items,
        input,
        output,
        retries,
        others,
        Topics.fill(run.broker(), input.scratch(), workload, items));
  }

  private Topic create(TopicSpec topic, String suffix, int partitions) {
    var ofThisWorker = new TopicSpec(name + topic.name() + suffix, partitions, topic.config());
    return Topic.of(run.broker(), run.topic(ofThisWorker));
  }

  Host idleHost(Clock clock) {
    clock.until(() -> idle().isPresent() || !anyIsGettingReady(), TO_START_A_JVM);
    hosts.stream().filter(host -> !host.isAlive()).toList().forEach(this::retire);
    if (idle().isEmpty()) {
      hosts.add(new Host(launcher, classes));
      clock.until(() -> idle().isPresent() || !anyIsGettingReady(), TO_START_A_JVM);
    }
    return idle()
        .orElseThrow(() ->
            new SetupException(
                "A JVM for the drills did not start.",
                "See what is wrong with: ./workshop doctor"));
  }

  private Optional<Host> idle() {
    return hosts.stream().filter(Host::isIdle).findFirst();
  }

  private boolean anyIsGettingReady() {
    return hosts.stream().anyMatch(Host::isGettingReady);
  }

  private void retire(Host host) {
    host.close();
    hosts.remove(host);
  }

  void launch(Instance instance, Host host, Group group, Pace pace, boolean isClassic) {
    Topics topics = group.context().topics;
    String prefix = run.name(name);
    Path folder = run.folder().resolve(name + ++starts);
    Map<String, String> properties = new HashMap<>();
    properties.put("WORKSHOP_PREFIX", prefix);
    properties.put("WORKSHOP_TOPIC", topics.input().name().substring(prefix.length()));
    properties.put("WORKSHOP_GROUP", group.scratch().name().substring(prefix.length()));
    run.registry().ifPresent(it -> properties.put(RegistryConnection.URL_VARIABLE, it.url()));
    // Each start is on a new machine, with an empty disk.
    properties.put("WORKSHOP_STATE", folder.toString());
    properties.put(
        "WORKSHOP_CLIENT_CONFIG",
        run.write(clientConfig(instance, topics, pace, isClassic)).toString());
    group
        .context()
        .databaseWork
        .ifPresent(work -> {
          properties.put("jdbc.drivers", DrillDriver.class.getName());
          properties.put("WORKSHOP_JDBC_URL", DrillDriver.PREFIX + work.database.url());
        });
    if (workload.caller != null) {
      int port = FreePorts.range();
      properties.put("WORKSHOP_HTTP_PORT", Integer.toString(port));
      instance.beCalled(workload.caller, port);
    }
    properties.put(
        ProgramTime.WAIT_BEFORE_POLLS, Boolean.toString(!isClassic && !workload.isShared));
    properties.put(ProgramTime.PACE, pace.name());
    properties.put(ProgramTime.REAL_CLOCK, Boolean.toString(workload.retries != null));
    properties.put(
        HostMain.MARKERS, String.join("\n", topics.items().stream().map(Item::marker).toList()));
    List<String> command = new ArrayList<>(List.of(run.mainClass()));
    command.addAll(
        instance.isSecondMember ? workload.argumentsOfASecondMember : workload.arguments);
    host.run(instance, properties, command);
  }

  private Properties clientConfig(Instance instance, Topics topics, Pace pace, boolean isClassic) {
    Properties config = new Properties();
    config.put("bootstrap.servers", instance.recorder.address());
    if (!workload.isShared) {
      config.put("interceptor.classes", DrillInterceptor.class.getName());
      config.put("max.partition.fetch.bytes", Integer.toString(topics.fetchBytes()));
    }
    if (!workload.consumes) {
      config.put("partitioner.class", DrillPartitioner.class.getName());
    }
    // One record in each request, so that one among many can be refused.
    config.put("batch.size", "0");
    // These only shorten waits.
    config.put("linger.ms", "0");
    config.put("fetch.max.wait.ms", "5");
    config.put("retry.backoff.ms", "5");
    config.put("reconnect.backoff.ms", "5");
    config.put("auto.commit.interval.ms", "10");
    config.put("enable.metrics.push", "false");
    config.put("metric.reporters", "");
    if (isClassic) {
      config.put("heartbeat.interval.ms", "30");
    }
    if (pace == Pace.IMPATIENT) {
      config.put("default.api.timeout.ms", Long.toString(ProgramTime.LONGEST_TIMEOUT.toMillis()));
    }
    config.putAll(workload.config);
    return config;
  }

  @Override
  public void close() {
    hosts.forEach(Host::close);
  }
}
