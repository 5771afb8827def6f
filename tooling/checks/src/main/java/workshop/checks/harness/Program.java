package workshop.checks.harness;

import static workshop.checks.harness.Failure.seen;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import workshop.agent.Protocol.Activity;
import workshop.agent.Protocol.Command;
import workshop.support.ClusterConnection;
import workshop.support.NativeLibrary;
import workshop.support.RegistryConnection;
import workshop.support.SetupException;

/**
 * The attendee's program, as a check handles it: set up, started, waited for, stopped or killed,
 * and perhaps started again. Every wait ends the behaviour at once if any program of the run is in
 * {@link CommonFailures}.
 */
public final class Program {
  private static final Duration TO_START_A_JVM = Duration.ofSeconds(60);
  private static final Duration TO_STOP = Duration.ofSeconds(5);
  private static final Duration BETWEEN_LOOKS = Duration.ofMillis(25);

  private static final Duration BETWEEN_ROUTINE_LOOKS = Duration.ofMillis(300);

  private final Run run;
  private final CommonFailures commonFailures;
  private final Properties clientConfig = new Properties();
  private final Map<String, String> variables = new HashMap<>();
  private Duration timeLimit = Duration.ofSeconds(10);
  private @Nullable Child child;
  private List<ThreadAt> lastSeen = List.of();
  private EndlessLoops loops = new EndlessLoops();
  private long lastLook;

  Program(Run run) {
    this.run = run;
    this.commonFailures = new CommonFailures(run.programPackage(), run.name(""));
    config("bootstrap.servers", run.broker().servers());
    config("interceptor.classes", "workshop.agent.Observer");
    // These only shorten waits. Closing a consumer waits for its last fetch.
    config("fetch.max.wait.ms", 10);
    config("retry.backoff.ms", 10);
    set("WORKSHOP_PREFIX", run.name(""));
    run.registry().ifPresent(registry -> set(RegistryConnection.URL_VARIABLE, registry.url()));
  }

  /** Adds to what {@code Settings.clientProperties()} gives the program. */
  public Program config(String name, Object value) {
    clientConfig.setProperty(name, value.toString());
    return this;
  }

  /** Sets a variable that {@code Settings} reads. */
  public Program set(String variable, Object value) {
    variables.put(variable, value.toString());
    return this;
  }

  public Program through(BrokerProxy proxy) {
    return config("bootstrap.servers", proxy.address());
  }

  public Program calling(Collaborator service) {
    return set("WORKSHOP_SERVICE_URL", service.url());
  }

  /** For a client that refuses interceptors. {@link #clients} then sees nothing. */
  public Program unobserved() {
    clientConfig.remove("interceptor.classes");
    return this;
  }

  /** How long a wait may last when nothing shows sooner that it will fail. */
  public Program timeLimit(Duration limit) {
    timeLimit = limit;
    return this;
  }

  /** What to say if the program dies of an exception with this text, or logs it without end. */
  public Program explain(String exceptionText, String why, String look) {
    commonFailures.explain(exceptionText, why, look);
    return this;
  }

  /** From now until the next start, an uncaught exception is no fault: the check provokes one. */
  public Program mayThrow() {
    commonFailures.allowExceptions(true);
    return this;
  }

  /** For a program that goes on after an unwritten step: only {@link #requireWritten} fails it. */
  public Program mayLeaveStepsUnwritten() {
    commonFailures.needStepsUpTo(0);
    return this;
  }

  /** Ends the behaviour if this step, or an earlier one, has said that it is still to do. */
  public void requireWritten(int step) {
    commonFailures.needStepsUpTo(step);
    // A look also brings in all that was printed.
    look();
    run.raiseCommonFailure();
  }

  /** Starts a new run of the program, with its own output. One that is still going is killed. */
  public Program start(String... arguments) {
    return start(Command.RUN, List.of(run.mainClass()), arguments);
  }

  /** The same, with a main class of the check's own, which can use the attendee's classes. */
  public Program startThrough(Class<?> main, String... arguments) {
    String folder = main.getProtectionDomain().getCodeSource().getLocation().toString();
    return start(Command.RUN_FROM, List.of(folder, main.getName()), arguments);
  }

  private Program start(Command how, List<String> main, String... arguments) {
    kill();
    Child started = run.startChild(this);
    child = started;
    lastSeen = List.of();
    loops = new EndlessLoops();
    commonFailures.allowExceptions(false);
    if (!run.clock().until(() -> started.isReady() || started.hasEnded(), TO_START_A_JVM)
        || !started.isReady()) {
      throw CommonFailures.jvmDidNotStart(started);
    }
    set("WORKSHOP_CLIENT_CONFIG", run.write(clientConfig));
    variables.forEach((name, value) -> started.tell(Command.SET, List.of(name, value)));
    started.tell(Command.INSPECT_CLIENTS, List.of());
    List<String> command = new ArrayList<>(main);
    command.addAll(List.of(arguments));
    started.tell(how, command);
    lastLook = System.nanoTime();
    return this;
  }

  public Output output() {
    return child().output;
  }

  public Clients clients() {
    return child().clients;
  }

  public boolean hasEnded() {
    return child().hasEnded();
  }

  /** The exit status, once it {@link #hasEnded}. */
  public int status() {
    return child().status();
  }

  /** Waits for the condition. False if the program ends first, or the wait times out. */
  public boolean eventually(BooleanSupplier condition) {
    return waitFor(condition, () -> false, timeLimit);
  }

  /**
   * The same, for a program that has been given all it needs: also false once it is idle. A failing
   * check then takes a fraction of a second.
   */
  public boolean beforeItIsIdle(BooleanSupplier condition) {
    return waitFor(condition, becomesIdle(threads -> true), timeLimit);
  }

  private BooleanSupplier becomesIdle(Predicate<List<ThreadAt>> counts) {
    IdleTimer idleTimer = new IdleTimer(run.machine());
    return () -> {
      List<ThreadAt> threads = look();
      // A JVM that does not answer is frozen or exiting.
      boolean atRest =
          child().threads() != null
              && threads.stream().allMatch(ThreadAt::isIdle)
              && counts.test(threads);
      return !run.clock().unlimited() && idleTimer.isReached(atRest);
    };
  }

  /** Waits for something that any attempt does, such as "send a record". */
  public void await(String what, BooleanSupplier condition) {
    if (!eventually(condition)) {
      throw hasEnded()
          ? seen("The program ended, with status %d, and did not %s.", status(), what)
              .expected("It keeps running, to %s.", what)
              .why(
                  "A program that ends too soon, and without an error, looks healthy from outside.")
              .lookAt("What ends it: a loop that is missing or left too soon, or System.exit.")
          : seen("In %d s the program did not %s.", seconds(timeLimit), what)
              .expected("It should %s.", what)
              .why("A program that is alive and gets nothing done passes most health checks.")
              .lookAt(whereItIs());
    }
  }

  /** Lets time pass, as part of the situation: a quiet topic, say. False if the program ends. */
  public boolean outlasts(Duration time) {
    long start = System.nanoTime();
    return waitFor(() -> Clock.hasPassed(time, start), () -> false, time.plus(timeLimit));
  }

  /** Whether any of its threads is doing one of these now. */
  public boolean is(Activity... activities) {
    return look().stream().map(ThreadAt::activity).anyMatch(List.of(activities)::contains);
  }

  /** As Ctrl-C does. It does not wait. */
  public void requestStop() {
    child().tell(Command.STOP, List.of());
  }

  /** Presses Ctrl-C, and requires the program to end. */
  public void stop() {
    stop(() -> {});
  }

  /** The same. If it does not end, the check may first throw a failure that says more. */
  public void stop(Runnable ifStillRunning) {
    requestStop();
    if (!waitFor(this::hasEnded, () -> false, TO_STOP)) {
      ifStillRunning.run();
      throw seen("%d s after Ctrl-C, the program was still running.", seconds(TO_STOP))
          .expected("It stops promptly.")
          .why(
              "A deployment waits only so long, and then kills it: nothing is flushed or"
                  + " committed, and its group stalls until the session times out.")
          .lookAt("How your loop learns of the stop request. " + whereItIs());
    }
  }

  /**
   * Whether it ends before it becomes idle in its own code. If only a leftover thread keeps it from
   * ending, that is the failure.
   */
  public boolean endsByItself() {
    // With no thread in its code and none left over, the JVM is exiting, however slowly.
    if (waitFor(this::hasEnded, becomesIdle(threads -> !threads.isEmpty()), timeLimit)) {
      return true;
    }
    if (leftOver().isEmpty()) {
      return false;
    }
    // An executor may still have a task to come.
    if (waitFor(this::hasEnded, () -> false, TO_STOP)) {
      return true;
    }
    Optional<ThreadAt> leftOver = leftOver();
    if (leftOver.isPresent()) {
      throw CommonFailures.leftOver(leftOver.get());
    }
    return false;
  }

  private Optional<ThreadAt> leftOver() {
    return lastSeen.stream().allMatch(thread -> thread.activity() == Activity.LEFT_OVER)
        ? lastSeen.stream().min(Comparator.comparing(ThreadAt::name))
        : Optional.empty();
  }

  /** Requires the program to end by itself, and returns its exit status. */
  public int awaitExit() {
    if (!endsByItself()) {
      await("end by itself", this::hasEnded);
    }
    return status();
  }

  /** As kill -9: no hook runs, nothing is flushed. */
  public void kill() {
    if (child != null) {
      Child dying = child;
      dying.close();
      run.clock().until(dying::hasEnded, TO_STOP);
    }
  }

  /**
   * For a program that has begun to fetch: it must have joined the check's group, if it names one.
   * Any wait asks this once a poll has returned records.
   */
  public void requireSubscribed() {
    if (clients().groups().stream().anyMatch(run::isStillUnjoined)) {
      throw Misuse.assignsInPlaceOfSubscribing();
    }
  }

  /** A sentence that says what each thread is doing. */
  public String whereItIs() {
    List<String> threads =
        look().stream().map(ThreadAt::toString).distinct().sorted().limit(3).toList();
    return threads.isEmpty()
        ? "No thread is in your code."
        : "It is " + String.join(", and ", threads) + ".";
  }

  void raiseCommonFailure() {
    if (child == null) {
      return;
    }
    if (child.hasEnded() && child.status() == SetupException.EXIT_STATUS) {
      NativeLibrary.raiseIfReportedIn(child.output.lines());
      // That is the given code, asking a broker that is up: no step of the attendee's can fail it.
      String servers = clientConfig.getProperty("bootstrap.servers");
      if (child.output.hasLine(ClusterConnection.noAnswerFrom(servers))) {
        run.machine().noteStall();
      }
    }
    if (commonFailures.hasSymptoms(child)) {
      // The rest of a stack trace, or an earlier step's "To do", may still be on its way.
      long start = System.nanoTime();
      run.clock()
          .until(() -> hasEnded() || Clock.hasPassed(Duration.ofMillis(150), start), TO_STOP);
      throw commonFailures.diagnose(child);
    }
    if (child.clients.polled() > 0) {
      requireSubscribed();
    }
  }

  /** Whether it failed because one of its own waits for the cluster ran out. */
  boolean hasTimedOut() {
    return child != null
        && (child.output.hasLine("TimeoutException")
            || (child.hasEnded() && child.status() == SetupException.EXIT_STATUS));
  }

  List<String> unknownSettings() {
    return child == null ? List.of() : child.clients.unknownSettings();
  }

  void close() {
    if (child != null) {
      child.close();
    }
  }

  List<String> wholeOutput() {
    return child == null ? List.of() : child.output.lines();
  }

  List<String> lastLines() {
    return child == null ? List.of() : child.output.lastLines(run.programPackage());
  }

  private boolean waitFor(BooleanSupplier condition, BooleanSupplier inVain, Duration limit) {
    run.turnTo(this);
    boolean[] met = {false};
    boolean[] seenEnded = {false};
    boolean decided =
        run.clock()
            .until(
                () -> {
                  // Read first: what the program did before it ended must still count.
                  boolean ended = hasEnded();
                  seenEnded[0] = ended;
                  met[0] = condition.getAsBoolean();
                  run.raiseCommonFailure();
                  if (!met[0] && !ended && Clock.hasPassed(BETWEEN_ROUTINE_LOOKS, lastLook)) {
                    CommonFailures.raiseIfOnlyReadingInput(look());
                  }
                  return met[0] || ended || inVain.getAsBoolean();
                },
                limit);
    run.noteWaitRanOut(false);
    if (met[0] || seenEnded[0]) {
      return met[0];
    }
    // This look also brings in all that was printed, so the condition gets a last chance.
    CommonFailures.raiseIfOnlyReadingInput(look());
    run.raiseCommonFailure();
    if (condition.getAsBoolean()) {
      return true;
    }
    run.noteWaitRanOut(true);
    Optional<ThreadAt> spinning = decided ? Optional.empty() : loops.find();
    if (spinning.isPresent()) {
      throw CommonFailures.endlessLoop(spinning.get(), run.clock().allowed(limit));
    }
    return false;
  }

  private long seconds(Duration limit) {
    return run.clock().allowed(limit).toSeconds();
  }

  /** Each look pauses the program for a moment, so they are spaced out. */
  private List<ThreadAt> look() {
    Child looked = child();
    run.clock().until(() -> Clock.hasPassed(BETWEEN_LOOKS, lastLook) || looked.hasEnded(), TO_STOP);
    looked.look();
    run.clock().until(() -> looked.threads() != null || looked.hasEnded(), TO_STOP);
    lastLook = System.nanoTime();
    lastSeen = Objects.requireNonNullElse(looked.threads(), List.of());
    loops.note(lastSeen, output().lineCount() + clients().sent() + clients().polled());
    return lastSeen;
  }

  private Child child() {
    return Objects.requireNonNull(child, "the program has not been started");
  }
}
