package workshop.checks.drills;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** One run of the workload: its events, in order, and the step at which each is injected. */
record Drill(List<Event> events, List<Trigger> triggers) {
  static final Drill UNDISTURBED = new Drill(List.of(), List.of());

  /** The event is injected at the first step of this kind that includes the item of this index. */
  record Trigger(Event event, Step.Kind kind, int item, String sql) {
    Trigger(Event event, Step.Kind kind, int item) {
      this(event, kind, item, "");
    }

    boolean isAt(Step step) {
      return step.kind() == kind
          && step.sql().equals(sql)
          && step.items().stream().anyMatch(one -> one.index() == item);
    }
  }

  static Drill of(Trigger... triggers) {
    return new Drill(List.of(triggers).stream().map(Trigger::event).toList(), List.of(triggers));
  }

  /** The event is in the topic from the start. */
  static Drill withOddRecord(Event event) {
    return new Drill(List.of(event), List.of());
  }

  Item.Kind oddRecord() {
    return events.isEmpty() ? Item.Kind.GOOD : events.get(0).oddRecord();
  }

  /** The start of a sentence, up to its comma. */
  String situation() {
    return events.isEmpty()
        ? "With no fault at all"
        : events.stream().map(event -> event.phrase).collect(joining(" and ", "After ", ""));
  }
}
