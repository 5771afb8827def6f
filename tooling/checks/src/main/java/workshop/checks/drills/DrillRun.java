package workshop.checks.drills;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import workshop.agent.drills.ProgramTime;
import workshop.agent.drills.ProgramTime.Pace;
import workshop.checks.drills.Gate.Held;
import workshop.checks.drills.History.Entry;
import workshop.checks.drills.History.Kind;
import workshop.checks.drills.Outcome.Ending;
import workshop.checks.drills.Step.Decision;
import workshop.checks.harness.Clock;

/** Runs one drill: runs the program, injects the events, and restarts it until its work is done. */
final class DrillRun {
  private static final int MAX_ROUNDS = 5;
  private static final int STARTS_WITH_SHORT_TIMEOUTS = 2;
  private static final Duration TO_FINISH = Duration.ofSeconds(15);
  private static final Duration TO_STOP = Duration.ofSeconds(5);

  private static final Duration A_SLOW_STEP = Duration.ofMillis(250);
  private static final Duration A_HANG = ProgramTime.LONGEST_TIMEOUT.multipliedBy(3);

  /** The first may have been on its way already, and the third shows that the second was read. */
  private static final int HEARTBEATS_TO_LEARN_OF_A_REBALANCE = 3;

  private final DrillWorker worker;
  private final Drill drill;
  private final Clock clock;
  private final boolean isClassic;
  private final DrillContext context;
  private final History history;
  private final Group group;
  private final IdleDetector idleDetector;
  private final List<Instance> instances = new ArrayList<>();
  private @Nullable Instance leaver;

  /** It is classic if the program is known to use the classic group protocol. */
  DrillRun(DrillWorker worker, Drill drill, Clock clock, boolean isClassic) {
    this.worker = worker;
    this.drill = drill;
    this.clock = clock;
    this.isClassic = isClassic;
    this.context = worker.contextFor(drill);
    this.history = context.history;
    this.group = new Group(context, worker.newGroup());
    this.idleDetector = new IdleDetector(context, group, clock);
  }

  Outcome play() {
    try {
      return playAndObserve();
    } finally {
      context.databaseWork.ifPresent(work -> work.database.close());
    }
  }

  private Outcome playAndObserve() {
    Topics.Topic output = context.topics.output();
    Map<TopicPartition, Long> before = output == null ? Map.of() : output.scratch().endOffsets();
    if (context.workload.consumes && !isClassic) {
      group.scratch().quickenHeartbeats(context.workload.isShared ? "share" : "consumer");
    }
    group.skipEarlierRetries();
    if (drill.oddRecord() != Item.Kind.GOOD) {
      tell(drill.events().get(0));
    }
    Ending ending = playRounds();
    List<String> stored =
        output == null
            ? List.of()
            : output.scratch().committedRecordsAfter(before).stream()
                .map(record -> text(record.key()) + " " + text(record.value()))
                .toList();
    return new Outcome(context, drill, instances, group.finallyPassed(), stored, ending);
  }

  private Ending playRounds() {
    // An unreadable record may end the program, and would do so again after each restart.
    boolean oneRound =
        (!context.workload.consumes && context.databaseWork.isEmpty())
            || (drill.oddRecord() == Item.Kind.UNREADABLE && !context.workload.hasDeadLetters);
    for (int round = 1; round <= MAX_ROUNDS; round++) {
      int first = instances.size();
      try {
        context.gate.setOutage(false);
        start(false);
        if (!await(
            () -> running().isEmpty() || idleDetector.hasNothingLeftToDo(running()), TO_FINISH)) {
          return Ending.NEVER_FINISHED;
        }
        running().forEach(Instance::requestStop);
        if (!await(() -> running().isEmpty(), TO_STOP)) {
          return Ending.NEVER_STOPPED;
        }
      } finally {
        instances.forEach(Instance::kill);
        context.gate.nextHeld().ifPresent(held -> held.decision().complete(Decision.FAIL));
        group.expire(instances.subList(first, instances.size()));
      }
      if (oneRound
          || context.databaseWork.map(DatabaseWork::isDone).orElseGet(group::hasFinished)) {
        return Ending.FINISHED;
      }
    }
    return Ending.NEVER_FINISHED;
  }

  private Instance start(boolean isSecondMember) {
    Host host = worker.idleHost(clock);
    Instance instance = new Instance(context, host, instances.size(), isSecondMember);
    if (!instances.isEmpty() && !isSecondMember) {
      List<Item> committed = List.copyOf(group.committed());
      instance.handled.addAll(committed);
      history.add(new Entry(Kind.STARTED, instance.number, committed, ""));
    }
    instances.add(instance);
    worker.launch(instance, host, group, pace(), isClassic);
    history.noteActivity();
    return instance;
  }

  /** On a busy machine, short timeouts alone can end each start. So later starts have none. */
  private Pace pace() {
    Stream<Pace> needed =
        instances.size() > STARTS_WITH_SHORT_TIMEOUTS
            ? Stream.empty()
            : context.gate.eventsToCome().stream().map(Event::pace);
    return needed.reduce(context.workload.pace, BinaryOperator.maxBy(Comparator.naturalOrder()));
  }

  private List<Instance> running() {
    return instances.stream().filter(Instance::isRunning).toList();
  }

  /** Events are injected while this waits. */
  private boolean await(BooleanSupplier condition, Duration limit) {
    return clock.until(
        () -> {
          context.source.answerIfDue();
          context.gate.nextHeld().ifPresent(this::injectEventsAt);
          if (leaver != null && idleDetector.hasBegun(leaver) && idleDetector.hasSettled()) {
            leaver.requestStop();
            leaver = null;
          }
          return condition.getAsBoolean();
        },
        limit);
  }

  private void injectEventsAt(Held held) {
    Decision decision = Decision.PROCEED;
    try {
      history.noteActivity();
      clock.until(idleDetector::hasSettled, A_SLOW_STEP);
      // After a kill, the next event waits for the restart.
      while (held.instance().isRunning()) {
        Optional<Event> event = context.gate.nextEventAt(held.step());
        if (event.isEmpty()) {
          break;
        }
        tell(event.get());
        decision = inject(event.get(), held.instance());
      }
    } finally {
      history.noteActivity();
      held.decision().complete(decision);
      held.instance().wake();
    }
  }

  private Decision inject(Event event, Instance instance) {
    switch (event) {
      case STOP -> {
        instance.requestStop();
        clock.until(instance::isStopping, TO_STOP);
      }
      case KILL -> instance.kill();
      case PAUSE -> {
        instance.pause();
        instance.handled.clear();
        group.scratch().evictMembers();
      }
      case MEMBER_JOINS -> joinBeside(instance);
      case MEMBER_LEAVES -> leaver = joinBeside(instance);
      case OUTAGE -> context.gate.setOutage(true);
      case SLOW -> letPass(A_SLOW_STEP, instance);
      case HANG, SLOW_COORDINATOR -> letPass(A_HANG, instance);
      default -> {}
    }
    return switch (event) {
      case SERVICE_FAILS, SEND_REFUSED, SEND_THROWS, COMMIT_REFUSED, SQL_FAILS, OUTAGE, HANG ->
          Decision.FAIL;
      case SERVICE_FAILS_AFTER_EFFECT, ANSWER_LOST -> Decision.LOSE_ANSWER;
      default -> Decision.PROCEED;
    };
  }

  /** Returns when the first member knows of the second, or, if it is paused, has been replaced. */
  private Instance joinBeside(Instance first) {
    Instance second = start(true);
    clock.until(() -> second.recorder.hasAskedToJoin || !second.isRunning(), TO_FINISH);
    if (first.isPaused()) {
      clock.until(
          () ->
              !second.isRunning()
                  || (!second.handled.isEmpty() && idleDetector.hasHadTimeToCommit()),
          TO_STOP);
    } else {
      int enough = first.recorder.heartbeats.get() + HEARTBEATS_TO_LEARN_OF_A_REBALANCE;
      // A classic member stops its heartbeats when it has learned, and waits for its next poll.
      clock.until(() -> first.recorder.heartbeats.get() >= enough, A_SLOW_STEP);
    }
    return second;
  }

  private void letPass(Duration time, Instance instance) {
    long start = System.nanoTime();
    clock.until(() -> !instance.isRunning() || Clock.hasPassed(time, start), TO_FINISH);
  }

  private void tell(Event event) {
    history.add(new Entry(Kind.EVENT, -1, List.of(), event.lineInAStory));
  }

  private static String text(byte @Nullable [] bytes) {
    return RequestRecorder.text(bytes == null ? null : ByteBuffer.wrap(bytes));
  }
}
