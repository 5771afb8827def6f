package workshop.checks.drills;

import static workshop.checks.harness.Failure.seen;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import workshop.checks.drills.History.Kind;
import workshop.checks.drills.Invariant.Violation;
import workshop.checks.harness.Failure;
import workshop.checks.harness.Output;

/**
 * The invariants that several exercises have. Each is given the place to look, as "Step 2: ...".
 */
public final class Invariants {
  static final String LOST = "LOST";

  private static final String WHY_SEND_THROWS =
      "A record for which send() throws was never queued, and no callback or Future reports it.";
  private static final String AROUND_SEND = "A catch block around send().";

  private Invariants() {}

  /** For a consumer: whatever is committed has taken effect. */
  public static Invariant noneLost(int step) {
    return noneLost(step, Map.of());
  }

  /** The same, with the exercise's own place to look for some causes. */
  public static Invariant noneLost(int step, Map<Cause, String> look) {
    return outcome -> {
      // A null value has nothing in it to lose, unless it is to be kept as a dead letter.
      List<Item> lost =
          outcome.effects.lostOf(
              outcome.items(item ->
                  outcome.committed.contains(item)
                      && (item.kind() != Item.Kind.NULL || outcome.workload.hasDeadLetters)));
      if (lost.isEmpty()) {
        return Optional.empty();
      }
      Cause cause = Cause.ofLosing(lost.get(0), outcome);
      Failure failure =
          seen("%s, the program lost %s.", outcome.situation(), outcome.workload.count(lost))
              .expected("Every unfinished record is delivered again after a restart.")
              .why(cause.why)
              .lookAt(look.getOrDefault(cause, "Step " + step + ": " + cause.look));
      return Optional.of(new Violation(failure, LOST, lost));
    };
  }

  public static Invariant noneDoubled(String why, String look) {
    return outcome -> {
      // A dead letter may be sent twice.
      List<Item> doubled =
          outcome.effects.doubled().stream()
              .filter(outcome.workload::canSucceed)
              .sorted(Item.IN_ORDER)
              .toList();
      return violation(
          seen("%s, %s took effect twice.", outcome.situation(), outcome.workload.count(doubled))
              .expected("Each %s takes effect once.", outcome.workload.noun)
              .why(why)
              .lookAt(look),
          "DOUBLED",
          doubled);
    };
  }

  public static Invariant inOrderForEachKey(String look) {
    return outcome -> {
      List<Item> overtaken = outcome.effects.overtaken(Item::key, Item::index);
      return violation(
          seen(
                  "%s, %s took effect after a later one with the same key.",
                  outcome.situation(), outcome.workload.count(overtaken))
              .expected("Each key's records take effect in their order.")
              .why("The older record is applied last, and overwrites the newer one.")
              .lookAt(look),
          "OVERTAKEN",
          overtaken);
    };
  }

  /**
   * For a producer that ends by itself. After Ctrl-C, it is responsible for what it gave to send().
   */
  public static Invariant statusZeroMeansStored(String look) {
    return outcome -> {
      Instance program = outcome.instances().get(0);
      boolean reportedSuccess = program.endedByItself() && program.status() == 0;
      List<Item> lost = outcome.items(item -> reportedSuccess && outcome.effectsOf(item) == 0);
      return violation(
          seen(
                  "%s, the program ended with status 0, with %s not stored.",
                  outcome.situation(), outcome.workload.count(lost))
              .expected("Every record is stored, or the status is not 0.")
              .why(
                  threw(outcome)
                      ? WHY_SEND_THROWS
                      : "A failure is reported only to that record's callback or Future. flush() and"
                          + " close() do not throw, so the job loses data and reports success.")
              .lookAt(threw(outcome) ? AROUND_SEND : look),
          LOST,
          lost);
    };
  }

  /** For a producer that never ends, and so has no status to report a failure. */
  public static Invariant storedOrReported(String look) {
    return outcome -> {
      Output output = outcome.instances().get(0).output();
      boolean reported =
          output.hasLine(RequestRecorder.REFUSAL_OF_A_SEND.exception().getClass().getSimpleName())
              || output.hasLine(RequestRecorder.REFUSAL_OF_A_SEND.message());
      List<Item> lost =
          outcome.items(item ->
              !reported && outcome.has(Kind.GIVEN_TO_SEND, item) && outcome.effectsOf(item) == 0);
      return violation(
          seen(
                  "%s, the program lost %s, and did not print why.",
                  outcome.situation(), outcome.workload.count(lost))
              .expected("Each record is stored, or a line has the exception.")
              .why(
                  "A failed send throws nothing at its caller. Unless you look, it is lost silently.")
              .lookAt(look),
          LOST,
          lost);
    };
  }

  /** For a service that writes what it is asked to. */
  public static Invariant confirmedMeansStored(String look) {
    return outcome -> {
      List<Item> lost =
          outcome.items(item -> outcome.has(Kind.ACCEPTED, item) && outcome.effectsOf(item) == 0);
      return violation(
          seen(
                  "%s, the service confirmed %s that the topic does not have.",
                  outcome.situation(), outcome.workload.count(lost))
              .expected("An answer of success only when every record is stored.")
              .why("The caller relies on a write that never happened, and will not send it again.")
              .lookAt(look),
          LOST,
          lost);
    };
  }

  /** Under one of these events alone, the program must not end. */
  public static Invariant keepsRunningAfter(String look, Event... events) {
    return outcome ->
        outcome.events().size() == 1 && List.of(events).contains(outcome.events().get(0))
            ? endedTooSoon(outcome, look)
            : Optional.empty();
  }

  /** A failure of the work must end the program, and with a status that says so. */
  public static Invariant failsLoudly(String look) {
    return outcome -> {
      Instance program = outcome.instances().get(0);
      if (!outcome.events().equals(List.of(Event.SERVICE_FAILS))
          || (program.endedByItself() && program.status() != 0)) {
        return Optional.empty();
      }
      return Optional.of(
          new Violation(
              seen(
                      "%s, the program %s.",
                      outcome.situation(),
                      program.endedByItself()
                          ? "ended with status 0"
                          : "continued as if nothing had failed")
                  .expected("The program ends, with a non-zero status.")
                  .why("Nobody restarts a program that looks healthy or finished.")
                  .lookAt(look)));
    };
  }

  /** After Ctrl-C, the program waits for its work however slow that is, and closes its clients. */
  public static Invariant stopsCleanly(String look) {
    return outcome ->
        outcome.events().contains(Event.SLOW) && !outcome.instances().get(0).closedItsClients()
            ? Optional.of(
                new Violation(
                    seen("%s, the program ended in the middle of its work.", outcome.situation())
                        .expected("It waits until the work is done and its clients are closed.")
                        .why("A sleep is a guess, and under load it is too short.")
                        .lookAt(look)))
            : Optional.empty();
  }

  /** One broker cannot show this loss, so it is found in the requests. Every exercise has it. */
  static Optional<Violation> dropsOnlyWhatIsReplicated(Outcome outcome) {
    boolean dropsItsOwnCopy = outcome.workload.consumes || outcome.workload.databases != null;
    if (!dropsItsOwnCopy
        || outcome.instances().stream().noneMatch(it -> it.recorder.askedForFewerAcks)) {
      return Optional.empty();
    }
    return Optional.of(
        new Violation(
            seen("The program sent a record without asking every in-sync replica to acknowledge it.")
                .expected("acks=all, which is the default.")
                .why(
                    "If the leader fails before its followers have the record, it is lost. By then"
                        + " the program has moved on, and will not send it again.")
                .lookAt("The producer's acks setting.")));
  }

  /** Every exercise has this one, after its own. */
  static Optional<Violation> getsItsWorkDone(Outcome outcome) {
    if (outcome.events().isEmpty()) {
      Optional<Violation> crash = endedTooSoon(outcome, "The program's output.");
      if (crash.isPresent()) {
        return crash;
      }
    }
    return switch (outcome.ending) {
      case FINISHED -> Optional.empty();
      case NEVER_STOPPED ->
          timedOut(
              seen("%s, the program did not end when it was asked to.", outcome.situation())
                  .expected("It stops promptly.")
                  .why("A deployment waits only so long, and then kills it."));
      case NEVER_FINISHED ->
          timedOut(
              seen("%s, the program never got its work done.", outcome.situation())
                  .expected("Once the fault is over, it works through the rest and commits it.")
                  .why("A program that stays stuck needs someone to restart it."));
    };
  }

  private static boolean threw(Outcome outcome) {
    return outcome.events().contains(Event.SEND_THROWS);
  }

  private static Optional<Violation> timedOut(Failure.Explained failure) {
    return Optional.of(
        new Violation(failure.lookAt("What follows the timeline's last line.").timedOut()));
  }

  private static Optional<Violation> endedTooSoon(Outcome outcome, String look) {
    boolean mayEnd = !outcome.workload.consumes && !outcome.workload.isEndless;
    return outcome.instances().stream()
        .filter(instance -> instance.endedByItself() && (!mayEnd || instance.status() != 0))
        .findFirst()
        .map(ended ->
            new Violation(
                seen("%s, the program ended, with status %d.", outcome.situation(), ended.status())
                    .expected("It keeps running.")
                    .why("This is normal in production, and each restart delays the work.")
                    .lookAt(look)));
  }

  /** A violation, if there is any item. The timeline marks them with the label. */
  public static Optional<Violation> violation(Failure failure, String label, List<Item> items) {
    return items.isEmpty() ? Optional.empty() : Optional.of(new Violation(failure, label, items));
  }
}
