package workshop.checks.drills;

import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import workshop.checks.drills.History.Kind;
import workshop.checks.harness.Collaborator.Call;

/**
 * The service from which a producer reads. It gives more only when the broker has answered for the
 * rest, so that there are several batches whatever the producer's settings.
 */
final class Source {
  /** Longer than any linger.ms that a check allows. */
  private static final Duration TO_SEND = Duration.ofMillis(300);

  private record Waiting(Call call, Instance caller) {}

  private final Workload workload;
  private final List<Item> items;
  private final History history;
  private final Queue<Waiting> waiting = new ConcurrentLinkedQueue<>();
  private int given;

  Source(Workload workload, List<Item> items, History history) {
    this.workload = workload;
    this.items = items;
    this.history = history;
  }

  void receive(Call call, Instance caller) {
    waiting.add(new Waiting(call, caller));
  }

  void answerIfDue() {
    if (!waiting.isEmpty()
        && (given == 0
            || given == items.size()
            || isAnswered(items.get(given - 1))
            || history.hasBeenQuietFor(TO_SEND))) {
      List<Item> next = items.stream().skip(given).limit(workload.sourceLinesAtATime).toList();
      Waiting due = waiting.remove();
      var _ =
          due.caller()
              .reach(new Step(Step.Kind.WORK, next))
              .thenAccept(decision -> answer(due.call(), next, decision));
    }
  }

  private void answer(Call call, List<Item> next, Step.Decision decision) {
    if (decision == Step.Decision.FAIL) {
      call.fail();
    } else {
      given += next.size();
      call.answer(next.stream().map(workload.sourceLine).collect(joining("\n")));
    }
  }

  private boolean isAnswered(Item item) {
    return history.entries().stream()
        .anyMatch(entry -> entry.is(Kind.SENT, item) || entry.is(Kind.SEND_REFUSED, item));
  }
}
