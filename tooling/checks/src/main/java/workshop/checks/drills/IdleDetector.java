package workshop.checks.drills;

import java.time.Duration;
import java.util.List;
import workshop.checks.drills.History.Kind;
import workshop.checks.harness.Clock;

/**
 * Tells when a program has got as far as it will. To say so too soon costs only time: the program
 * is then stopped, and started again for the rest.
 */
final class IdleDetector {
  private static final Duration TO_SETTLE = Duration.ofMillis(15);
  private static final Duration TO_COMMIT = Duration.ofMillis(40);
  private static final Duration TO_GIVE_UP = Duration.ofSeconds(2);
  private static final Duration BETWEEN_LOOKS_AT_THE_GROUP = Duration.ofMillis(30);

  private final DrillContext context;
  private final History history;
  private final Group group;
  private final Clock clock;
  private long lastLookAtTheGroup;

  IdleDetector(DrillContext context, Group group, Clock clock) {
    this.context = context;
    this.history = context.history;
    this.group = group;
    this.clock = clock;
  }

  /** Whether the sends and commits that the program has started have completed. */
  boolean hasSettled() {
    return history.hasBeenQuietFor(TO_SETTLE);
  }

  /** Whether it has also had the time to commit its last work. */
  boolean hasHadTimeToCommit() {
    return history.hasBeenQuietFor(TO_COMMIT);
  }

  boolean hasNothingLeftToDo(List<Instance> running) {
    if (context.workload.caller != null) {
      return running.stream().allMatch(Instance::hasBeenCalled);
    }
    if (context.databaseWork.isPresent()) {
      DatabaseWork work = context.databaseWork.get();
      return work.isDone()
          || (work.hasNoMoreToGive() && history.hasBeenQuietFor(clock.allowed(TO_GIVE_UP)));
    }
    if (!context.workload.consumes) {
      return context.workload.isEndless
          && context.topics.items().stream()
              .allMatch(item -> saw(Kind.SENT, item) || saw(Kind.SEND_REFUSED, item));
    }
    if (!running.stream().allMatch(this::hasBegun)) {
      return false;
    }
    if (history.hasBeenQuietFor(clock.allowed(TO_GIVE_UP))) {
      return true;
    }
    boolean allHandled =
        context.topics.items().stream()
            .filter(Item::isGood)
            .allMatch(item -> running.stream().anyMatch(one -> one.handled.contains(item)));
    if (allHandled && !context.workload.hasTopicsOfItsOwn() && hasHadTimeToCommit()) {
      return true;
    }
    return groupHasFinished();
  }

  private boolean groupHasFinished() {
    if (!hasSettled() || !Clock.hasPassed(BETWEEN_LOOKS_AT_THE_GROUP, lastLookAtTheGroup)) {
      return false;
    }
    lastLookAtTheGroup = System.nanoTime();
    return group.hasFinished();
  }

  /** A second member may get no partition, and then has nothing to begin. */
  boolean hasBegun(Instance instance) {
    return history.entries().stream()
            .anyMatch(entry -> entry.instance() == instance.number && entry.kind() != Kind.STARTED)
        || (instance.recorder.hasAskedToJoin && history.hasBeenQuietFor(TO_GIVE_UP));
  }

  private boolean saw(Kind kind, Item item) {
    return history.entries().stream().anyMatch(entry -> entry.is(kind, item));
  }
}
