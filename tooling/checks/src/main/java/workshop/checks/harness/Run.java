package workshop.checks.harness;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import workshop.checks.course.Exercise;
import workshop.checks.verdict.Behaviour;
import workshop.checks.verdict.Behaviour.Status;
import workshop.checks.verdict.Diagnosis;
import workshop.checks.verdict.Drilling;
import workshop.checks.verdict.Verdict;
import workshop.support.Port;
import workshop.support.RegistryConnection;
import workshop.support.TopicSpec;
import workshop.workspace.StateFiles;

/** One run of a check: its own names on the broker, its own random data, and its programs. */
public final class Run implements AutoCloseable {
  private static final int FIRST_DEBUG_PORT = 5005;

  private final BrokerClients broker;
  private final Optional<RegistryConnection> registry;
  private final ProgramLauncher launcher;
  private final Clock clock;
  private final Machine machine;
  private final @Nullable IntConsumer debuggerNeeded;
  private final Consumer<Drilling> drilling;
  private final Path folder;
  private final String prefix;
  private final String mainClass;
  private final Random random = new Random();
  private final List<Program> programs = new ArrayList<>();
  private final List<Behaviour> behaviours = new ArrayList<>();
  private final Deque<Runnable> cleanUp = new ArrayDeque<>();
  private final Set<String> unjoinedGroups = ConcurrentHashMap.newKeySet();
  private @Nullable Program latest;

  /** Whether the latest wait of this behaviour reached its limit, or found the program idle. */
  private volatile boolean waitRanOut;

  Run(
      BrokerClients broker,
      Optional<RegistryConnection> registry,
      ProgramLauncher launcher,
      Path folder,
      String prefix,
      Conditions conditions,
      Machine machine,
      int leniency) {
    this.broker = broker;
    this.registry = registry;
    this.machine = machine;
    this.launcher = launcher;
    this.debuggerNeeded = conditions.debuggerNeeded();
    this.drilling = conditions.drilling();
    this.clock = new Clock(conditions.cancelled(), debuggerNeeded != null, leniency);
    this.prefix = prefix;
    this.mainClass = launcher.exercise().mainClass();
    try {
      this.folder = Files.createDirectories(folder);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Judges a behaviour now. The body passes by returning, and fails by throwing a {@link Failure}.
   * Later behaviours build on earlier ones, so after a failure they are only listed.
   */
  public void behaviour(String name, Runnable body) {
    if (!verdict().passed()) {
      behaviours.add(new Behaviour(name, Status.NOT_REACHED, null));
      return;
    }
    waitRanOut = false;
    try {
      body.run();
      raiseCommonFailure();
      behaviours.add(new Behaviour(name, Status.PASSED, null));
    } catch (Failure failure) {
      behaviours.add(new Behaviour(name, statusOf(failure), diagnosisOf(failure)));
    }
  }

  private Status statusOf(Failure failure) {
    boolean restsOnTime = waitRanOut || (latest != null && latest.hasTimedOut());
    return failure.status() == Status.FAILED && restsOnTime ? Status.TIMED_OUT : failure.status();
  }

  private Diagnosis diagnosisOf(Failure failure) {
    Diagnosis diagnosis = failure.diagnosis();
    if (latest == null) {
      return diagnosis;
    }
    if (failure.status() != Status.TO_DO) {
      if (diagnosis.evidence().isEmpty()) {
        diagnosis = diagnosis.withPrinted(latest.lastLines());
      }
      List<String> unknown = latest.unknownSettings();
      if (!unknown.isEmpty()) {
        diagnosis = Failure.withLook(diagnosis, diagnosis.look() + Misuse.unknownSettings(unknown));
      }
    }
    return diagnosis.withOutput(latest.wholeOutput());
  }

  /** An instance of the attendee's program, not yet started. */
  public Program program() {
    Program program = new Program(this);
    programs.add(program);
    return program;
  }

  /** Creates the topic, under the name that the program's Settings will give it. */
  public ScratchTopic topic(TopicSpec topic) {
    return topicExactly(topic.named(name(topic.name())));
  }

  /** For a name that the program derives from another. */
  public ScratchTopic topicExactly(TopicSpec topic) {
    return ScratchTopic.create(broker, topic);
  }

  public ScratchGroup group(String name) {
    unjoinedGroups.add(name(name));
    return new ScratchGroup(broker, name(name));
  }

  /** A way to the broker that can hold requests back. See {@link Program#through}. */
  public BrokerProxy proxy() {
    BrokerProxy proxy = new BrokerProxy(broker.advertisedAddress());
    afterwards(proxy::close);
    return proxy;
  }

  /**
   * Simulates the service that a program calls. See {@link Program#calling}.
   *
   * @param part gets the calls one at a time, and must not block: it settles each, or leaves it
   */
  public Collaborator collaborator(Consumer<Collaborator.Call> part) {
    Collaborator collaborator = new Collaborator(part);
    afterwards(collaborator::close);
    return collaborator;
  }

  /** A topic's, group's or transaction's name in this run. */
  public String name(String name) {
    return prefix + name;
  }

  /** Check data differs on each run, so that printing the expected text cannot pass. */
  public Random random() {
    return random;
  }

  /** A word that occurs nowhere else. It has no digits, so it is never taken for a number. */
  public String word() {
    return word(random);
  }

  static String word(Random random) {
    return random
        .ints(8, 'a', 'z' + 1)
        .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
        .toString();
  }

  /** A folder that is deleted when the run ends. */
  public Path folder() {
    return folder;
  }

  /** A new file with these settings, for WORKSHOP_CLIENT_CONFIG. */
  public Path write(Properties clientConfig) {
    try {
      Path file = Files.createTempFile(folder, "client", ".properties");
      try (Writer writer = Files.newBufferedWriter(file)) {
        clientConfig.store(writer, null);
      }
      return file;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The private schema registry, if {@code needs.txt} asks for one. Programs are given its URL. */
  public Optional<RegistryConnection> registry() {
    return registry;
  }

  public BrokerClients broker() {
    return broker;
  }

  /** Waits for something that does not depend on one program living. False after the limit. */
  public boolean eventually(BooleanSupplier condition, Duration limit) {
    boolean met =
        clock.until(
            () -> {
              raiseCommonFailure();
              return condition.getAsBoolean();
            },
            limit);
    noteWaitRanOut(!met);
    return met;
  }

  /** Runs when the check ends, however it ends, after its programs are gone. */
  public void afterwards(Runnable action) {
    cleanUp.push(action);
  }

  /** Ends the programs of the quick behaviours. Drills start their own, from what this returns. */
  public ProgramLauncher handOverToDrills() {
    programs.forEach(Program::close);
    programs.clear();
    latest = null;
    return launcher;
  }

  public void reportDrills(int done, int total) {
    drilling.accept(new Drilling(verdict(), done, total));
  }

  Verdict verdict() {
    return new Verdict(List.copyOf(behaviours));
  }

  public Clock clock() {
    return clock;
  }

  public Exercise exercise() {
    return launcher.exercise();
  }

  /** The folder of the attendee's compiled classes. */
  public Path classes() {
    return launcher.classes();
  }

  public String mainClass() {
    return mainClass;
  }

  public String programPackage() {
    return mainClass.substring(0, mainClass.lastIndexOf('.'));
  }

  Machine machine() {
    return machine;
  }

  /** A failure that follows a wait which ran out counts as {@link Status#TIMED_OUT}. */
  void noteWaitRanOut(boolean ranOut) {
    waitRanOut = ranOut;
  }

  /** A failure shows the output of the program that the check last dealt with. */
  void turnTo(Program program) {
    latest = program;
  }

  /** Whether this is one of the check's groups, and has never had a member. */
  boolean isStillUnjoined(String group) {
    if (unjoinedGroups.contains(group)) {
      // Offsets that were committed after assign() make a group too, but a "simple" one.
      broker.await(broker.admin().listGroups().all()).stream()
          .filter(listing -> !listing.isSimpleConsumerGroup())
          .forEach(listing -> unjoinedGroups.remove(listing.groupId()));
    }
    return unjoinedGroups.contains(group);
  }

  Child startChild(Program program) {
    turnTo(program);
    if (debuggerNeeded == null) {
      return launcher.start();
    }
    // Programs that run side by side each need a port.
    int port = FIRST_DEBUG_PORT;
    while (Port.probe(port) != Port.FREE) {
      port++;
    }
    Child child = launcher.startForDebugger(port);
    debuggerNeeded.accept(port);
    return child;
  }

  void raiseCommonFailure() {
    for (Program program : programs) {
      try {
        program.raiseCommonFailure();
      } catch (Failure failure) {
        // It was seen to happen, so it does not rest on an earlier wait.
        waitRanOut = false;
        turnTo(program);
        throw failure;
      }
    }
  }

  @Override
  public void close() {
    programs.forEach(Program::close);
    cleanUp.forEach(Runnable::run);
    StateFiles.delete(folder);
  }
}
