package workshop.checks.soak;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionTimeoutException;
import workshop.checks.build.Libraries;
import workshop.checks.course.Exercise;
import workshop.checks.harness.ProgramLauncher;
import workshop.cluster.RegistryServer;
import workshop.support.RegistryConnection;
import workshop.support.TopicSpec;
import workshop.workspace.ClassArchive;
import workshop.workspace.Jvm;
import workshop.workspace.Workspace;
import workshop.workspace.maven.Fetching;

/** A solution as in production: its broker, its service, its instances and their supervisor. */
public final class Deployment implements AutoCloseable {
  private static final Duration TIME_LIMIT =
      Duration.ofMinutes(Boolean.getBoolean("wholeBacklog") ? 30 : 8);
  private static final int STATUS_OF_SETUP_FAILURE = 2;

  public final Workload workload;
  public final FlakyService service;

  private final Exercise exercise;
  private final Broker broker = new Broker();
  private final List<Instance> instances = new ArrayList<>();
  private final List<Path> classPath = new ArrayList<>();
  private RegistryServer registry;
  private int sent;
  private int restarts;
  private boolean brokerCrashed;
  private volatile Duration timePerLine = Duration.ZERO;

  public Deployment(Exercise exercise, Workload workload) {
    this.exercise = exercise;
    List<TopicSpec> topics = exercise.topics();
    topics.forEach(broker::create);
    this.workload = workload;
    Libraries libraries = new Libraries(broker.workspace, Fetching.ON_STANDARD_ERROR);
    classPath.addAll(libraries.withSolution(exercise));
    if (exercise.needsRegistry()) {
      Path jar = RegistryServer.fetch(broker.workspace, Fetching.ON_STANDARD_ERROR);
      registry = RegistryServer.startPrivate(broker.workspace, jar);
      workload.use(registry.connection());
    }
    workload.prepare(broker, topics.get(0));
    service = new FlakyService(workload::serve);
  }

  public void send(int count) {
    broker.send(IntStream.range(sent, sent + count).mapToObj(workload::record));
    sent += count;
  }

  /** A program waits for its output to be read, so this slows down one that calls no service. */
  public void readEachLineIn(Duration time) {
    timePerLine = time;
  }

  public Instance addInstance() {
    Instance instance = start(instances.size());
    instances.add(instance);
    return instance;
  }

  public void stopInstances() {
    instances.forEach(Instance::stop);
    instances.clear();
  }

  public void crashBroker() {
    brokerCrashed = true;
    broker.crashAndRestart();
  }

  /** Supervises the instances meanwhile. */
  public void await(String what, BooleanSupplier condition) {
    try {
      Awaitility.await()
          .pollInSameThread()
          .dontCatchUncaughtExceptions()
          .pollInterval(Duration.ofMillis(250))
          .atMost(TIME_LIMIT)
          .until(() -> {
            restartWhatEnded();
            return condition.getAsBoolean();
          });
    } catch (ConditionTimeoutException e) {
      throw new AssertionError(
          "%s did not %s. It got to %d of %d records.%n%s"
              .formatted(
                  exercise,
                  what,
                  workload.progress(),
                  sent,
                  instances.stream().map(Instance::errors).toList()),
          e);
    }
  }

  public void awaitProgress(int records) {
    await("handle " + records + " records", () -> workload.progress() >= records);
  }

  /** Lets the instances work off the topic, stops them, and tests what the exercise promises. */
  public void finishAndVerify() {
    finishAndVerify((int) sentWithValue().count());
  }

  /** The same, but stops them once they have committed this many records. */
  public void finishAndVerify(int records) {
    awaitProgress(records);
    await("commit its work", () -> workload.commitsRarely() || committed().size() >= records);
    stopInstances();
    List<Integer> committed = committed();
    assertThat(committed.size()).as("records committed").isGreaterThanOrEqualTo(records);
    workload.verify(committed);
  }

  private IntStream sentWithValue() {
    return IntStream.range(0, sent).filter(number -> !Workload.isNull(number));
  }

  private List<Integer> committed() {
    return sentWithValue().filter(workload.committed()).boxed().toList();
  }

  private void restartWhatEnded() {
    for (int i = 0; i < instances.size(); i++) {
      Instance instance = instances.get(i);
      if (instance.hasEnded()) {
        // On a busy machine, a program that is starting may give up waiting for the broker.
        if (instance.exitStatus() != STATUS_OF_SETUP_FAILURE) {
          String how = "%s ended with:%n%s".formatted(exercise, instance.errors());
          assertThat(
                  workload.mayEndWith(instance.errors(), brokerCrashed) || isKafkasRace(instance))
              .as(how)
              .isTrue();
          assertThat(instance.exitStatus()).as(how).isEqualTo(1);
          assertThat(++restarts)
              .as("restarts: at most one for each fault. %s", how)
              .isLessThanOrEqualTo(service.failures() + instances.size());
        }
        instances.set(i, start(i));
      }
    }
  }

  /**
   * With group.protocol=consumer, Kafka 4.4's poll() can throw if a leader changes while it returns
   * records. No program can prevent that, so it is restarted, and must still lose nothing.
   */
  private boolean isKafkasRace(Instance instance) {
    return brokerCrashed
        && instance.errors().contains("Cannot set a new position without a valid current position")
        && instance.errors().contains("AsyncKafkaConsumer.collectFetch");
  }

  private Instance start(int index) {
    Workspace workspace = broker.workspace;
    List<String> arguments =
        new ArrayList<>(List.of("" + ProcessHandle.current().pid(), "false", exercise.mainClass()));
    arguments.addAll(workload.arguments());
    if (workload.takesInstanceName()) {
      arguments.add("" + index);
    }
    ProcessBuilder command =
        new Jvm(workspace, "workshop-agent")
            .using(ClassArchive.PROGRAM)
            .alsoOnClassPath(classPath)
            .quickStart()
            .options("-Xmx256m")
            .running("workshop.agent.ChildMain", arguments);
    Map<String, String> variables = ProgramLauncher.isolate(command).environment();
    variables.put("KAFKA_BOOTSTRAP_SERVERS", broker.servers());
    variables.put("WORKSHOP_GROUP", Workload.GROUP);
    variables.put("WORKSHOP_STATE", workspace.state().toString());
    variables.put("WORKSHOP_SERVICE_URL", service.url());
    variables.put("WORKSHOP_HTTP_PORT", "" + broker.sparePort(index));
    if (registry != null) {
      variables.put(RegistryConnection.URL_VARIABLE, registry.connection().url());
    }
    return new Instance(
        command,
        line -> {
          LockSupport.parkNanos(timePerLine.toNanos());
          workload.printed(line);
        });
  }

  @Override
  public void close() {
    try (broker;
        service;
        var _ = registry) {
      instances.forEach(Instance::close);
    }
  }
}
