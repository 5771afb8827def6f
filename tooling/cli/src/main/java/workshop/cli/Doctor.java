package workshop.cli;

import com.sun.management.OperatingSystemMXBean;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.FeatureMetadata;
import workshop.checks.build.Libraries;
import workshop.checks.course.Course;
import workshop.checks.course.Exercise;
import workshop.cluster.Cluster;
import workshop.cluster.Clusters;
import workshop.cluster.Node;
import workshop.cluster.PrivateBroker;
import workshop.cluster.WindowsFiles;
import workshop.support.ClusterConnection;
import workshop.support.Platform;
import workshop.support.Port;
import workshop.support.Problems;
import workshop.support.Settings;
import workshop.support.SetupException;
import workshop.workspace.Workspace;
import workshop.workspace.maven.Downloads;
import workshop.workspace.maven.Fetching;

/** Looks for what would stop the workshop on this machine. Each finding comes with its fix. */
final class Doctor {
  private static final long GIGABYTE = 1L << 30;
  static final long AMPLE_MEMORY = 3 * GIGABYTE;

  /** That of a file in a store of Kafka Streams, from the state folder. */
  private static final int LONGEST_PATH_IN_A_CHECK = 169;

  private static final int USUAL_HTTP_PORT = 5001;

  enum State {
    OK,
    /** Worth knowing, but the workshop runs. */
    NOTE,
    FAULT
  }

  record Finding(String subject, State state, String text) {}

  private record Result(State state, String text) {}

  private final Workspace workspace;

  Doctor(Workspace workspace) {
    this.workspace = workspace;
  }

  List<Finding> examine() {
    return List.of(
        finding("Java", Doctor::java),
        finding("Maven", Doctor::maven),
        finding("Disk", this::disk),
        finding("Memory", Doctor::memory),
        finding("Ports", this::ports),
        finding("Course", this::course),
        finding("Checks", this::privateBroker),
        finding("Archives", this::classArchives),
        finding("Cluster", this::cluster));
  }

  /** Fetches all that would otherwise be fetched on first use, so that a class needs no network. */
  private Result course() {
    Libraries libraries = new Libraries(workspace, Fetching.ON_STANDARD_ERROR);
    List<Exercise> exercises = Course.in(workspace.root()).exercises();
    exercises.forEach(exercise -> libraries.of(exercise, exercise.solution()));
    Downloads downloads = new Downloads(workspace, Fetching.ON_STANDARD_ERROR);
    downloads.names().forEach(downloads::folder);
    return new Result(
        State.OK, "the libraries of all " + exercises.size() + " exercises are on this machine");
  }

  private static Finding finding(String subject, Callable<Result> examination) {
    try {
      Result result = examination.call();
      return new Finding(subject, result.state(), result.text());
    } catch (Exception e) {
      return new Finding(subject, State.FAULT, Problems.explain(e));
    }
  }

  private static Result java() {
    String which = Runtime.version().feature() + " in " + System.getProperty("java.home");
    return ModuleLayer.boot().findModule("jdk.compiler").isPresent()
        ? new Result(State.OK, "JDK " + which)
        : new Result(
            State.FAULT, "Java " + which + " has no compiler.\nInstall a JDK, 25 or later.");
  }

  private static Result maven() {
    return Arrays.stream(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
        .map(folder -> new File(folder, Platform.IS_WINDOWS ? "mvn.cmd" : "mvn"))
        .filter(File::isFile)
        .findFirst()
        .map(mvn -> new Result(State.OK, mvn.toString()))
        .orElse(
            new Result(
                State.NOTE,
                "There is no mvn on PATH. This build works, but an update needs it.\n"
                    + "Install it: sdk install maven, or brew install maven"));
  }

  private Result disk() throws IOException {
    Path state = Files.createDirectories(workspace.state());
    Files.delete(Files.createTempFile(state, "doctor", null));
    long free = Files.getFileStore(state).getUsableSpace();
    return free >= GIGABYTE
        ? longPathIn(state).orElse(new Result(State.OK, free / GIGABYTE + " GB free"))
        : new Result(
            State.FAULT,
            "Only "
                + (free >> 20)
                + " MB is free, and brokers need 1 GB.\n"
                + "Free some space on that disk.");
  }

  private static Optional<Result> longPathIn(Path state) {
    try {
      Platform.requireShortPath(state, LONGEST_PATH_IN_A_CHECK);
      return Optional.empty();
    } catch (SetupException tooLong) {
      return Optional.of(
          new Result(State.NOTE, "Kafka Streams may not run here. " + tooLong.getMessage()));
    }
  }

  static long totalMemory() {
    return ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
  }

  private static Result memory() {
    long total = totalMemory();
    String amount = (total >> 20) + " MB";
    return total >= AMPLE_MEMORY
        ? new Result(State.OK, amount)
        : new Result(
            total >= GIGABYTE * 3 / 2 ? State.NOTE : State.FAULT,
            amount
                + " is too little: the guided mode needs 1.5 GB, and three brokers 3 GB.\n"
                + "Give this machine or VM more, or use a shared cluster.");
  }

  private Result ports() {
    Settings settings = settings();
    boolean oursRuns =
        clusters().find().filter(ours -> !ours.runningBrokers().isEmpty()).isPresent();
    List<Integer> taken =
        Node.layout(3, settings.brokerPort()).stream()
            .map(Node::port)
            .filter(port -> Port.probe(port) != Port.FREE)
            .toList();
    if (settings.chosenServers().isEmpty() && !oursRuns && !taken.isEmpty()) {
      return new Result(
          State.FAULT,
          "Another program listens on "
              + taken
              + ", which brokers need.\n"
              + "Stop it, or set WORKSHOP_BROKER_PORT to a free port, such as 29092.");
    }
    int http = settings.httpPort(USUAL_HTTP_PORT);
    return Port.probe(http) == Port.FREE
        ? new Result(State.OK, "none is taken by another program")
        : new Result(
            State.NOTE,
            "Port "
                + http
                + " is in use, and exercises that serve HTTP listen there.\n"
                + "Unless that is your own program, set WORKSHOP_HTTP_PORT.");
  }

  private Result privateBroker() {
    PrivateBroker.start(workspace).close();
    return WindowsFiles.under(workspace)
        .map(windows ->
            new Result(
                State.NOTE,
                "A private broker starts, but %s it never compacts, expires or deletes.\nFor the labs on that, %s, or use Docker Compose."
                    .formatted(windows.where, windows.remedy)))
        .orElse(new Result(State.OK, "a private broker starts and answers"));
  }

  private Result classArchives() {
    return new ClassArchives(workspace)
        .retry()
        .map(problem -> new Result(State.NOTE, problem))
        .orElse(new Result(State.OK, "the class archives are up to date"));
  }

  private Result cluster() {
    Settings settings = settings();
    Optional<Cluster> ours =
        settings.chosenServers().isPresent() ? Optional.empty() : clusters().find();
    if (settings.chosenServers().isEmpty()
        && ours.map(Cluster::runningBrokers).orElse(List.of()).isEmpty()) {
      return new Result(State.NOTE, "None is running.\nStart one with: ./workshop cluster up");
    }
    List<String> down =
        ours.map(Cluster::ps).orElse(List.of()).stream()
            .filter(status -> !status.running())
            .map(status -> status.node().name())
            .toList();
    if (!down.isEmpty()) {
      return new Result(
          State.NOTE,
          String.join(", ", down) + ": not running.\nMend it with: ./workshop cluster up");
    }
    try (ClusterConnection connection = ClusterConnection.open(settings)) {
      int brokers = connection.await(connection.admin().describeCluster().nodes()).size();
      String answer = brokers == 1 ? "1 broker answers" : brokers + " brokers answer";
      String obstacles = exercisesThatCannotRun(connection.features());
      return obstacles.isEmpty()
          ? new Result(State.OK, answer)
          : new Result(
              State.NOTE,
              answer
                  + "\n"
                  + obstacles
                  + "\nChecks have their own broker, so they work for every exercise.");
    }
  }

  private String exercisesThatCannotRun(FeatureMetadata cluster) {
    return Course.in(workspace.root()).exercises().stream()
        .flatMap(exercise ->
            exercise.needs().stream()
                .flatMap(feature -> feature.lackIn(cluster, exercise.name()).stream()))
        .map(Problems::explain)
        .collect(Collectors.joining("\n"));
  }

  private Clusters clusters() {
    return new Clusters(workspace, settings().brokerPort());
  }

  private static Settings settings() {
    return Settings.overriding(Map.of());
  }
}
