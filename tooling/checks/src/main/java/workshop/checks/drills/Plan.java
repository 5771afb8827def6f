package workshop.checks.drills;

import static workshop.checks.drills.Event.COMMIT_REFUSED;
import static workshop.checks.drills.Event.HANG;
import static workshop.checks.drills.Event.KILL;
import static workshop.checks.drills.Event.MEMBER_JOINS;
import static workshop.checks.drills.Event.OUTAGE;
import static workshop.checks.drills.Event.PAUSE;
import static workshop.checks.drills.Event.SEND_REFUSED;
import static workshop.checks.drills.Event.SERVICE_FAILS;
import static workshop.checks.drills.Event.SLOW;
import static workshop.checks.drills.Event.SLOW_COORDINATOR;
import static workshop.checks.drills.Event.STOP;
import static workshop.checks.drills.Step.Kind.COMMIT;
import static workshop.checks.drills.Step.Kind.READ_COMMITS;
import static workshop.checks.drills.Step.Kind.SEND;
import static workshop.checks.drills.Step.Kind.WORK;

import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import workshop.checks.drills.Drill.Trigger;

/**
 * Chooses the drills from the steps of an undisturbed run. Single events come before pairs, and
 * early steps before late ones, so the first drill that fails has a short timeline.
 */
final class Plan {
  private record Pair(Event first, Step.Kind firstAt, Event second, Step.Kind secondAt) {
    Pair(Event first, Event second, Step.Kind bothAt) {
      this(first, bothAt, second, bothAt);
    }
  }

  private static final List<Pair> LIKELY_PAIRS =
      List.of(
          new Pair(STOP, SERVICE_FAILS, WORK),
          new Pair(STOP, OUTAGE, WORK),
          new Pair(STOP, SEND_REFUSED, SEND),
          new Pair(STOP, COMMIT_REFUSED, COMMIT),
          new Pair(STOP, SLOW, WORK),
          new Pair(STOP, SLOW, SEND),
          new Pair(KILL, OUTAGE, WORK),
          new Pair(PAUSE, MEMBER_JOINS, WORK),
          new Pair(MEMBER_JOINS, SERVICE_FAILS, WORK),
          new Pair(STOP, HANG, WORK),
          new Pair(STOP, WORK, SLOW_COORDINATOR, READ_COMMITS));

  private final Collection<Step> steps;

  Plan(Collection<Step> undisturbed) {
    this.steps = undisturbed;
  }

  List<Drill> drills(Set<Event> events, boolean atFewSteps) {
    List<Drill> drills = new ArrayList<>();
    for (Event event : EnumSet.copyOf(events)) {
      if (event.oddRecord() != Item.Kind.GOOD) {
        drills.add(Drill.withOddRecord(event));
      }
      for (Step.Kind kind : event.steps()) {
        if (kind == Step.Kind.SQL) {
          firstItemOfEachStatement()
              .forEach((sql, item) -> drills.add(Drill.of(new Trigger(event, kind, item, sql))));
          continue;
        }
        for (int item : atFewSteps || event.takesLong() ? oneOf(kind) : unlikeEachOther(kind)) {
          drills.add(Drill.of(new Trigger(event, kind, item)));
        }
      }
    }
    for (Pair pair : LIKELY_PAIRS) {
      if (events.containsAll(List.of(pair.first(), pair.second()))) {
        for (int first : oneOf(pair.firstAt())) {
          for (int second : oneOf(pair.secondAt())) {
            drills.add(
                Drill.of(
                    new Trigger(pair.first(), pair.firstAt(), first),
                    new Trigger(pair.second(), pair.secondAt(), second)));
          }
        }
      }
    }
    return drills;
  }

  private Map<String, Integer> firstItemOfEachStatement() {
    Map<String, Integer> first = new LinkedHashMap<>();
    steps.stream()
        .filter(step -> step.kind() == Step.Kind.SQL)
        .forEach(step -> first.putIfAbsent(step.sql(), step.items().getFirst().index()));
    return first;
  }

  /** The second record, or the only one. None if the program takes no such step. */
  private List<Integer> oneOf(Step.Kind kind) {
    List<Item> items = itemsAt(kind);
    return items.isEmpty() ? List.of() : List.of(items.get(Math.min(1, items.size() - 1)).index());
  }

  /** Steps that differ only by their record need not all be tried. */
  private Set<Integer> unlikeEachOther(Step.Kind kind) {
    List<Item> items = itemsAt(kind);
    Set<Integer> chosen = new TreeSet<>();
    for (int at = 0; at < items.size(); at++) {
      Item item = items.get(at);
      boolean firstOrLast = at == 0 || at == items.size() - 1;
      if (firstOrLast
          || (at == 1 && (kind == WORK || kind == SEND))
          || (kind == WORK && isAtAnEdge(items.get(at - 1), item, items.get(at + 1)))) {
        chosen.add(item.index());
      }
    }
    return chosen;
  }

  /** On either side of a change of batch, or where the partition changes in the first batch. */
  private static boolean isAtAnEdge(Item before, Item item, Item after) {
    return before.batch() != after.batch()
        || (item.batch() == 0 && item.partition() != before.partition());
  }

  private List<Item> itemsAt(Step.Kind kind) {
    return steps.stream()
        .filter(step -> step.kind() == kind)
        .flatMap(step -> step.items().stream())
        .distinct()
        .sorted(Item.IN_ORDER)
        .toList();
  }
}
