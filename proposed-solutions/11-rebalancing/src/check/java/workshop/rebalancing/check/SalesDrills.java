package workshop.rebalancing.check;

import static workshop.checks.harness.Failure.seen;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import workshop.checks.drills.Event;
import workshop.checks.drills.History.Entry;
import workshop.checks.drills.History.Kind;
import workshop.checks.drills.Invariant.Violation;
import workshop.checks.drills.Invariants;
import workshop.checks.drills.Item;
import workshop.checks.drills.Outcome;
import workshop.checks.drills.Workload;
import workshop.checks.fixtures.Bytes;
import workshop.checks.harness.Failure;
import workshop.support.TopicSpec;

/** The workload and the invariants of a program that keeps a total for each partition. */
final class SalesDrills {
  private SalesDrills() {}

  static Workload workload(TopicSpec topic) {
    return Workload.consuming(
            topic, "sale", item -> Bytes.of(item.key()), item -> Bytes.of(item.token()))
        .markedBy(
            item -> "partition " + item.partition() + ", offset " + item.offset() + ": total ")
        .withAFastClock();
  }

  /** A sale may be counted again after a crash, but only on top of the total that it had before. */
  static Optional<Violation> totalsAreExact(Outcome outcome) {
    List<Item> wrong =
        outcome.items(sale ->
            outcome.instances().stream()
                .flatMap(member -> member.output().linesWith(sale.marker()).stream())
                .anyMatch(line -> !line.equals(sale.marker() + totalUpTo(sale, outcome))));
    Failure failure =
        seen("%s, the totals were not those of the sales so far.", outcome.situation())
            .expected("A total and its offset are saved together, and loaded together.")
            .why("Nothing fails, and the total stays wrong.")
            .lookAt(
                outcome.events().contains(Event.SLOW_COORDINATOR)
                    ? "Step 2: what you do when the commits cannot be read."
                    : "Step 2: what you load. Steps 3 and 4: what you commit, and what you forget.");
    return Invariants.violation(failure, "WRONG", wrong);
  }

  private static long totalUpTo(Item sale, Outcome outcome) {
    return outcome
        .items(other ->
            other.isGood()
                && other.partition() == sale.partition()
                && other.offset() <= sale.offset())
        .stream()
        .mapToLong(other -> Long.parseLong(other.token()))
        .sum();
  }

  static Optional<Violation> onlyTheOwnerCommits(Outcome outcome) {
    Map<Item, Integer> owners = new HashMap<>();
    for (Entry entry : outcome.history()) {
      if (entry.kind() == Kind.TOOK_OVER) {
        entry.items().forEach(sale -> owners.put(sale, entry.instance()));
      } else if (entry.kind() == Kind.COMMITTED) {
        List<Item> foreign =
            entry.items().stream()
                .filter(sale -> owners.getOrDefault(sale, entry.instance()) != entry.instance())
                .toList();
        if (!foreign.isEmpty()) {
          Failure failure =
              seen(
                      "%s, a member committed a partition that was no longer its own.",
                      outcome.situation())
                  .expected("It forgets the totals that it gives up.")
                  .why("Its periodic commit overwrites the new owner's total.")
                  .lookAt("Steps 3 and 4: what stays in totals.");
          return Optional.of(new Violation(failure, "FOREIGN", foreign));
        }
      }
    }
    return Optional.empty();
  }
}
