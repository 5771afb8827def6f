package workshop.checks.drills;

import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import workshop.checks.drills.History.Entry;
import workshop.checks.drills.History.Kind;

/** A drill that is over, as an {@link Invariant} sees it. */
public final class Outcome {
  enum Ending {
    FINISHED,
    NEVER_FINISHED,
    NEVER_STOPPED
  }

  final Workload workload;
  final Drill drill;
  final Set<Item> committed;
  final Ending ending;
  final List<Step> steps;
  private final List<Item> items;
  private final List<Entry> history;
  private final List<Instance> instances;
  private final List<String> stored;
  private final List<String> rows;
  final Effects<Item> effects = new Effects<>();

  Outcome(
      DrillContext context,
      Drill drill,
      List<Instance> instances,
      Set<Item> committed,
      List<String> stored,
      Ending ending) {
    this.workload = context.workload;
    this.drill = drill;
    this.committed = committed;
    this.ending = ending;
    this.steps = context.gate.steps();
    this.items = context.topics.items();
    this.history = context.history.entries();
    this.instances = instances;
    this.stored = stored;
    this.rows = context.databaseWork.map(work -> work.database.rows()).orElse(List.of());
    history.stream()
        .filter(entry -> entry.kind() == Kind.WORKED)
        .flatMap(entry -> entry.items().stream())
        .filter(item -> item.isGood() && !workload.effectIsStored(item))
        .forEach(effects::add);
    stored.stream()
        .flatMap(record -> context.itemsIn(record).stream())
        .filter(workload::effectIsStored)
        .forEach(effects::add);
  }

  public List<Item> items() {
    return items;
  }

  public List<Item> items(Predicate<Item> wanted) {
    return items.stream().filter(wanted).toList();
  }

  public List<Entry> history() {
    return history;
  }

  /** In the order of their starts. */
  public List<Instance> instances() {
    return instances;
  }

  /** The key and value of each record in the output that a read_committed consumer sees. */
  public List<String> stored() {
    return stored;
  }

  /** The {@link DrillDatabase#rows}, if the workload has a database. */
  public List<String> rows() {
    return rows;
  }

  public List<Event> events() {
    return drill.events();
  }

  /** The start of a sentence, as in "After a kill". */
  public String situation() {
    return drill.situation();
  }

  int effectsOf(Item item) {
    return effects.countOf(item);
  }

  /** Where the history first has this; -1 if nowhere. */
  int first(Kind kind, Item item) {
    return history.stream().map(entry -> entry.is(kind, item)).toList().indexOf(true);
  }

  boolean has(Kind kind, Item item) {
    return first(kind, item) >= 0;
  }
}
