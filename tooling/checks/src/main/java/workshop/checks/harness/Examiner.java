package workshop.checks.harness;

import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;
import workshop.checks.build.Libraries;
import workshop.checks.course.Exercise;
import workshop.checks.course.Sources;
import workshop.checks.verdict.Behaviour;
import workshop.checks.verdict.Behaviour.Status;
import workshop.checks.verdict.Diagnosis;
import workshop.checks.verdict.Verdict;
import workshop.cluster.RegistryServer;
import workshop.support.NativeLibrary;
import workshop.support.RegistryConnection;
import workshop.support.SetupException;
import workshop.support.TopicSpec;
import workshop.workspace.ClassArchive;
import workshop.workspace.Disk;
import workshop.workspace.StateFiles;
import workshop.workspace.Workspace;
import workshop.workspace.maven.Fetching;

/**
 * Judges programs, one at a time, and keeps a broker and a compiler warm in between. The same one
 * serves the command line, JUnit and Testcontainers.
 */
public final class Examiner implements AutoCloseable {
  /** Scratch topics are never deleted, which would kill a broker on Windows. The broker is. */
  private static final int RUNS_PER_BROKER = 60;

  private static final Duration TO_RECOVER = Duration.ofSeconds(30);

  private static final TopicSpec WARM_UP = new TopicSpec("warm-up", 1);

  private record Connected(CheckBroker broker, BrokerClients clients) {
    static Connected to(CheckBroker broker) {
      Connected connected = new Connected(broker, new BrokerClients(broker.servers()));
      try {
        ScratchTopic.create(connected.clients(), WARM_UP).send(null, null, null);
        return connected;
      } catch (RuntimeException e) {
        try {
          requireRunning(connected);
          throw e;
        } finally {
          connected.close();
        }
      }
    }

    List<String> warmUp() {
      return List.of(broker.servers(), WARM_UP.name());
    }

    void close() {
      clients.close();
      broker.stop().run();
    }
  }

  private final Workspace workspace;
  private final Supplier<CheckBroker> brokers;
  private final Path folder;
  private final CheckRegistry registry;
  private CompletableFuture<Connected> connected;
  private @Nullable ProgramLauncher launcher;
  private Consumer<String> fetchProgress = Fetching.ON_STANDARD_ERROR.progress();
  private int runs;
  private boolean startFailed;

  public Examiner(Workspace workspace) {
    this(workspace, () -> CheckBroker.local(workspace));
  }

  /** The first broker starts now, in the background, while the first program is compiled. */
  public Examiner(Workspace workspace, Supplier<CheckBroker> brokers) {
    this.workspace = workspace;
    this.brokers = brokers;
    this.folder = workspace.scratchFolder();
    this.registry = new CheckRegistry(workspace);
    this.connected = connect();
  }

  /** Makes the class archive that programs start from, unless it is up to date. */
  public static void rehearse(Workspace workspace) {
    ClassArchive.PROGRAM.refresh(
        workspace,
        jvm -> {
          Connected connected = Connected.to(CheckBroker.local(workspace));
          try (Child child = ProgramLauncher.withAgent(jvm, connected.warmUp())) {
            child.dismiss();
          } finally {
            connected.close();
          }
        });
  }

  public Verdict judge(Exercise exercise, Sources sources) {
    return judge(exercise, sources, Conditions.ORDINARY);
  }

  public Verdict judge(Exercise exercise, Sources sources, Conditions conditions) {
    return examine(
        exercise,
        sources,
        new Fetching(fetchProgress, conditions.cancelled()),
        check -> judgeFairly(exercise, conditions, check));
  }

  /** Says where the progress of a download goes, in place of standard error. */
  public void reportFetchingTo(Consumer<String> progress) {
    fetchProgress = progress;
  }

  /** Shows a solution at work. Demonstrations share their topics, so one can feed the next. */
  public Verdict demonstrate(Exercise exercise, Consumer<String> audience) {
    return examine(
        exercise,
        exercise.solution(),
        Fetching.ON_STANDARD_ERROR,
        check -> {
          Consumer<Run> script =
              run -> {
                exercise.topics().forEach(run.broker()::createIfMissing);
                run.behaviour("runs", () -> check.demonstrate(new Demo(workspace, run, audience)));
              };
          return attempt(exercise, "", Conditions.ORDINARY, 1, script).verdict();
        });
  }

  /** Starts and warms the JVMs for this exercise's next check, so that a save need not wait. */
  public void prepareFor(Exercise exercise) {
    launcherFor(exercise).startSpares(healthyBroker().warmUp());
  }

  /** On a full disk anything may fail, and none of it is the program's fault. */
  private Verdict examine(
      Exercise exercise,
      Sources sources,
      Fetching fetching,
      Function<Check, Verdict> onceCompiled) {
    Verdict verdict;
    try {
      registry.prepareFor(exercise, fetching);
      List<String> errors = launcherFor(exercise).compile(sources, fetching);
      verdict =
          errors.isEmpty()
              ? onceCompiled.apply(Check.of(exercise, new Libraries(workspace, fetching)))
              : doesNotCompile(errors);
    } catch (KafkaException | SetupException | UncheckedIOException e) {
      Disk.requireRoom(folder);
      throw e;
    }
    if (!verdict.passed()) {
      Disk.requireRoom(folder);
      NativeLibrary.raiseIfNotLoadedIn(verdict.output());
    }
    return verdict;
  }

  /** A failure that the machine may have caused gets a second attempt. */
  private Verdict judgeFairly(Exercise exercise, Conditions conditions, Check check) {
    Attempt first = attempt(exercise, newPrefix(), conditions, 1, check::judge);
    // Whoever debugs a program stalls it on purpose.
    if (!first.isInDoubt() || conditions.debuggerNeeded() != null) {
      return first.verdict();
    }
    String servers = healthyBroker().broker().servers();
    if (!new Clock(conditions.cancelled(), false)
        .until(() -> Machine.brokerResponds(servers), TO_RECOVER)) {
      throw Attempt.noVerdictAfterStall();
    }
    return attempt(exercise, newPrefix(), conditions, first.leniency(), check::judge)
        .finalVerdict();
  }

  private static String newPrefix() {
    return Run.word(new Random()) + ".";
  }

  private Attempt attempt(
      Exercise exercise, String prefix, Conditions conditions, int leniency, Consumer<Run> script) {
    Connected broker = healthyBroker();
    Optional<RegistryConnection> schemas = registry.await().map(RegistryServer::connection);
    runs++;
    try (Machine machine = Machine.watch(broker.broker().servers())) {
      Verdict verdict;
      try (Run run =
          new Run(
              broker.clients(),
              schemas,
              launcherFor(exercise),
              folder.resolve("run"),
              prefix,
              conditions,
              machine,
              leniency)) {
        script.accept(run);
        verdict = run.verdict();
      } catch (KafkaException | SetupException e) {
        requireRunning(broker);
        registry.requireRunning();
        return Attempt.brokenOff(e, machine);
      }
      requireRunning(broker);
      registry.requireRunning();
      return Attempt.finished(verdict, machine);
    }
  }

  public static Verdict doesNotCompile(List<String> errors) {
    Diagnosis diagnosis = new Diagnosis("It does not compile:", "", "", "").withEvidence(errors);
    return new Verdict(List.of(new Behaviour(Behaviour.COMPILES, Status.FAILED, diagnosis)));
  }

  /** A verdict reached without a broker would blame the program. */
  private static void requireRunning(Connected connected) {
    if (!connected.broker().running().getAsBoolean()) {
      throw new SetupException(
          "The check's own broker stopped, so there is no verdict.",
          "Check again. If it stops again, run: ./workshop doctor");
    }
  }

  private ProgramLauncher launcherFor(Exercise exercise) {
    if (launcher == null || !launcher.exercise().equals(exercise)) {
      closeLauncher();
      launcher = new ProgramLauncher(workspace, exercise, folder.resolve("classes"));
    }
    return launcher;
  }

  private Connected healthyBroker() {
    // Only now, and not when the last start failed: the user may have fixed the cause since.
    if (startFailed) {
      startFailed = false;
      connected = connect();
    }
    try {
      Connected current = connected.join();
      if (runs < RUNS_PER_BROKER && current.broker().running().getAsBoolean()) {
        return current;
      }
      if (launcher != null) {
        launcher.discardSpares();
      }
      current.close();
      runs = 0;
      connected = connect();
      return connected.join();
    } catch (CompletionException e) {
      startFailed = true;
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  private CompletableFuture<Connected> connect() {
    return CompletableFuture.supplyAsync(() -> Connected.to(brokers.get()));
  }

  private void closeLauncher() {
    if (launcher != null) {
      launcher.close();
    }
  }

  @Override
  public void close() {
    closeLauncher();
    registry.close();
    connected.thenAccept(Connected::close).exceptionally(neverStarted -> null).join();
    StateFiles.delete(folder);
  }
}
