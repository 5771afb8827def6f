package workshop.checks.drills;

import static workshop.checks.drills.Step.Kind.COMMIT;
import static workshop.checks.drills.Step.Kind.END_TRANSACTION;
import static workshop.checks.drills.Step.Kind.RETRY;
import static workshop.checks.drills.Step.Kind.SEND;
import static workshop.checks.drills.Step.Kind.SEND_TO_RETRY;
import static workshop.checks.drills.Step.Kind.WORK;

import java.util.List;
import workshop.agent.drills.ProgramTime.Pace;

/**
 * What can happen to a program. Drills try them in this order, and {@link DrillRun} injects them.
 */
public enum Event {
  STOP("Ctrl-C", "Ctrl-C, as in a deployment"),
  KILL("a kill", "killed, with no warning"),
  SERVICE_FAILS("one failure in its work", "the work on the next record fails"),
  SERVICE_FAILS_AFTER_EFFECT(
      "a call that took effect and then failed", "the next call takes effect, and then fails"),
  SEND_REFUSED("one rejected send", "the broker rejects the next send"),
  SEND_THROWS("one call to send() that threw", "send() throws, as when a serializer fails"),
  COMMIT_REFUSED("one rejected commit", "the broker rejects the next commit, as in a rebalance"),
  SQL_FAILS("one failed SQL statement", "the next SQL statement fails"),
  ANSWER_LOST("a lost answer", "the broker stores the next request, and its answer is lost"),
  OUTAGE("a long outage", "the service is down for a long time"),
  NULL_VALUE("a null value", "the value at P0: 1 is null"),
  UNREADABLE("an unreadable record", "the value at P0: 1 cannot be read"),
  PAUSE("a long pause", "paused for longer than the session timeout"),
  MEMBER_JOINS("a second member's arrival", "a second member joins"),
  MEMBER_LEAVES("a second member's departure", "a second member joins, and soon leaves"),
  HANG("a step that exceeded every timeout", "the next step exceeds every timeout, then fails"),
  /** This and the next come only after a stop. */
  SLOW("a slow step", "the next step is slow"),
  SLOW_COORDINATOR(
      "a slow group coordinator", "reading the committed offsets exceeds every timeout");

  /** It follows "After". */
  final String phrase;

  final String lineInAStory;

  Event(String phrase, String lineInAStory) {
    this.phrase = phrase;
    this.lineInAStory = lineInAStory;
  }

  /** Where it is injected alone. */
  List<Step.Kind> steps() {
    return switch (this) {
      case STOP -> List.of(WORK, COMMIT);
      case KILL ->
          List.of(
              WORK,
              SEND_TO_RETRY,
              RETRY,
              SEND,
              COMMIT,
              END_TRANSACTION,
              Step.Kind.SQL,
              Step.Kind.ACKNOWLEDGEMENT);
      case SERVICE_FAILS, SERVICE_FAILS_AFTER_EFFECT, OUTAGE, PAUSE, MEMBER_JOINS, MEMBER_LEAVES ->
          List.of(WORK);
      case SEND_REFUSED -> List.of(SEND_TO_RETRY, SEND);
      case SEND_THROWS -> List.of(Step.Kind.CALL_TO_SEND);
      case SQL_FAILS -> List.of(Step.Kind.SQL);
      case COMMIT_REFUSED -> List.of(COMMIT);
      case ANSWER_LOST -> List.of(SEND, COMMIT, END_TRANSACTION);
      case HANG -> List.of(WORK, SEND_TO_RETRY, SEND);
      case NULL_VALUE, UNREADABLE, SLOW, SLOW_COORDINATOR -> List.of();
    };
  }

  /** Such an event is injected at one step of each kind, in the middle of a batch. */
  boolean takesLong() {
    return compareTo(OUTAGE) >= 0;
  }

  Pace pace() {
    return switch (this) {
      case OUTAGE -> Pace.RACING;
      case HANG, SLOW_COORDINATOR -> Pace.IMPATIENT;
      default -> Pace.BRISK;
    };
  }

  Item.Kind oddRecord() {
    return switch (this) {
      case NULL_VALUE -> Item.Kind.NULL;
      case UNREADABLE -> Item.Kind.UNREADABLE;
      default -> Item.Kind.GOOD;
    };
  }
}
