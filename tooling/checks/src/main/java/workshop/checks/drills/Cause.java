package workshop.checks.drills;

import java.util.List;
import workshop.checks.drills.History.Entry;
import workshop.checks.drills.History.Kind;

/** Why a consumer lost a record, as far as the history shows. */
public enum Cause {
  SKIPPED_UNREADABLE(
      "A record that is only skipped is lost, and nobody knows that it is missing.",
      "what you do when a record cannot be read."),
  NO_REWIND(
      "An abort discards what was written. It does not reset the consumer's position.",
      "every abort must be followed by a seek to the start of the batch, or end the program."),
  DELIVERIES_USED_UP(
      "Each release counts as a delivery, and after five the broker archives even a good job.",
      "what you do with a job that has failed before."),
  TIMEOUT_TAKEN_FOR_SUCCESS(
      "When a wait times out, the work is not done. It may still fail.",
      "what follows a timeout of your own."),
  SEND_NOT_CHECKED(
      "send() only queues, and flush() reports no failure.",
      "the result of send(), which must be known before the commit."),
  FAILURE_HIDDEN(
      "The program continued as if the work had succeeded, and no poll will return that record again.",
      "a catch block that hides the failure."),
  COMMITTED_AFTER_FAILURE(
      "A commit covers all that poll returned, so at shutdown it covered the rest of the batch.",
      "a commit in a finally block. With auto-commit on, close() commits too."),
  COMMITTED_TOO_EARLY(
      "A commit says that the work is done. If it comes before the work, a crash loses records.",
      "the order of the work and the commit. With no arguments, a commit covers all that poll"
          + " returned, even from inside the loop."),
  LEFT_THE_BATCH(
      "A commit covers all that poll returned, whether or not the loop reached it.",
      "what ends the loop over a batch early. Finish the batch, or commit only what is done.");

  final String why;
  final String look;

  Cause(String why, String look) {
    this.why = why;
    this.look = look;
  }

  static Cause ofLosing(Item item, Outcome outcome) {
    List<Entry> history = outcome.history();
    List<Kind> kinds = history.stream().map(Entry::kind).toList();
    int commit = outcome.first(Kind.COMMITTED, item);
    int failure = Math.max(kinds.indexOf(Kind.FAILED), kinds.indexOf(Kind.SEND_REFUSED));
    int abort = kinds.indexOf(Kind.ABORTED);
    if (abort >= 0
        && history.stream().skip(abort).noneMatch(entry -> entry.is(Kind.POLLED, item))) {
      return NO_REWIND;
    } else if (outcome.has(Kind.RELEASED, item)
        && !outcome.has(Kind.ACCEPTED, item)
        && !outcome.has(Kind.REJECTED, item)) {
      return DELIVERIES_USED_UP;
    } else if (outcome.events().contains(Event.HANG)) {
      return TIMEOUT_TAKEN_FOR_SUCCESS;
    } else if (outcome.has(Kind.SEND_REFUSED, item)) {
      return SEND_NOT_CHECKED;
    } else if (item.kind() == Item.Kind.UNREADABLE
        && failure < 0
        && commit > kinds.indexOf(Kind.EVENT)) {
      return SKIPPED_UNREADABLE;
    } else if (commit >= 0 && commit < Math.max(failure, kinds.lastIndexOf(Kind.EVENT))) {
      return COMMITTED_TOO_EARLY;
    } else if (failure >= 0) {
      return outcome.instances().get(0).endedByItself() ? COMMITTED_AFTER_FAILURE : FAILURE_HIDDEN;
    } else if (outcome.instances().get(0).endedByItself()) {
      return COMMITTED_AFTER_FAILURE;
    }
    return outcome.workload.isShared ? COMMITTED_TOO_EARLY : LEFT_THE_BATCH;
  }
}
