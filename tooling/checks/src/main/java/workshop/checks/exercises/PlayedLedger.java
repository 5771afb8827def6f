package workshop.checks.exercises;

import static workshop.checks.harness.Failure.seen;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import workshop.checks.drills.Workload;
import workshop.checks.harness.Collaborator;
import workshop.checks.harness.Program;
import workshop.checks.harness.Run;
import workshop.checks.harness.ScratchTopic;
import workshop.support.TopicSpec;

/** The other end of the exercises' Ledger. It books each idempotency key once. */
final class PlayedLedger {
  static final String WHY_DOUBLED =
      "What was done and not yet committed comes again, to a program that remembers nothing.";

  private final Set<String> keys = new HashSet<>();
  private final List<List<String>> entries = new ArrayList<>();
  private final Map<List<String>, Integer> failuresLeft = new HashMap<>();
  private final Map<List<String>, List<Long>> callTimes = new HashMap<>();

  static Workload workload(TopicSpec topic) {
    return Transfer.workload(topic)
        .calling("booked", "true")
        .idempotentBy(request -> request.get(2));
  }

  synchronized void receive(Collaborator.Call call) {
    List<String> entry = call.request().subList(0, 2);
    callTimes.computeIfAbsent(entry, first -> new ArrayList<>()).add(System.nanoTime());
    if (failuresLeft.merge(entry, -1, Integer::sum) >= 0) {
      call.fail();
      return;
    }
    boolean isNew = keys.add(call.request().get(2));
    if (isNew) {
      entries.add(entry);
    }
    call.answer(Boolean.toString(isNew));
  }

  synchronized void failOn(Transfer payment, int times) {
    failuresLeft.put(payment.entry(), times);
  }

  synchronized boolean wasCalled() {
    return !callTimes.isEmpty();
  }

  synchronized int callsFor(Transfer payment) {
    return callTimes.getOrDefault(payment.entry(), List.of()).size();
  }

  synchronized int timesBooked(Transfer payment) {
    return Collections.frequency(entries, payment.entry());
  }

  /** Where it stands in the order of booking; -1 if it is not booked. */
  synchronized int placeOf(Transfer payment) {
    return entries.indexOf(payment.entry());
  }

  synchronized List<Duration> pausesBetweenCallsFor(Transfer payment) {
    List<Long> times = callTimes.getOrDefault(payment.entry(), List.of());
    List<Duration> pauses = new ArrayList<>();
    for (int i = 1; i < times.size(); i++) {
      pauses.add(Duration.ofNanos(times.get(i) - times.get(i - 1)));
    }
    return pauses;
  }

  /** Sends a new payment, and requires it to be booked. All before it has then been handled. */
  Transfer requireBooksAnother(Run run, Program program, ScratchTopic topic, int partition) {
    Transfer payment = Transfer.random(run);
    Consuming.awaitPolled(program, payment.send(topic, partition));
    // A ledger's first answer can be slow enough to make the waiting program look at rest.
    program.await("call the ledger", this::wasCalled);
    if (!program.beforeItRests(() -> timesBooked(payment) > 0)) {
      throw seen("A poll returned payment %s, which the ledger did not book.", payment.id())
          .expected("%d cents for the account %s.", payment.cents(), payment.account())
          .why("The ledger books only what it is told, and ignores a key that it has had before.")
          .lookAt("Whether each record reaches ledger.credit, and with which arguments.");
    }
    return payment;
  }
}
