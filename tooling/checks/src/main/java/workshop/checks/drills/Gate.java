package workshop.checks.drills;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import workshop.checks.drills.Drill.Trigger;
import workshop.checks.drills.Step.Decision;

/** Every step of a drill comes through here. One at which an event is due is held. */
final class Gate {
  /** Far more than the five deliveries of a share group, or the attempts that anyone allows. */
  private static final int FAILURES_OF_ONE_RECORD_IN_AN_OUTAGE = 12;

  record Held(Instance instance, Step step, CompletableFuture<Decision> decision) {}

  private final Deque<Trigger> triggers;
  private final Deque<Held> held = new ArrayDeque<>();
  private final Set<Step> steps = new LinkedHashSet<>();
  private final List<Step> failedInTheOutage = new ArrayList<>();
  private boolean outage;

  Gate(List<Trigger> triggers) {
    this.triggers = new ArrayDeque<>(triggers);
  }

  synchronized CompletableFuture<Decision> reach(Instance instance, Step step) {
    steps.add(step);
    if (isDueAt(step) && !instance.isSecondMember) {
      Held waiting = new Held(instance, step, new CompletableFuture<>());
      held.add(waiting);
      return waiting.decision();
    }
    if (outage && step.kind() == Step.Kind.WORK) {
      failedInTheOutage.add(step);
      outage = Collections.frequency(failedInTheOutage, step) < FAILURES_OF_ONE_RECORD_IN_AN_OUTAGE;
      return CompletableFuture.completedFuture(Decision.FAIL);
    }
    return CompletableFuture.completedFuture(Decision.PROCEED);
  }

  synchronized Optional<Held> nextHeld() {
    return Optional.ofNullable(held.poll());
  }

  /** Each event is given out once. */
  synchronized Optional<Event> nextEventAt(Step step) {
    return isDueAt(step) ? Optional.of(triggers.remove().event()) : Optional.empty();
  }

  synchronized List<Event> eventsToCome() {
    return triggers.stream().map(Trigger::event).toList();
  }

  synchronized void setOutage(boolean on) {
    outage = on;
  }

  synchronized List<Step> steps() {
    return List.copyOf(steps);
  }

  private boolean isDueAt(Step step) {
    return !triggers.isEmpty() && triggers.element().isAt(step);
  }
}
