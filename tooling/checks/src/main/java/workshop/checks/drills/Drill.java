package workshop.checks.drills;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** One run of the workload: its events, in order, and where each of them lands. */
record Drill(List<Event> events, List<Cue> cues) {
  static final Drill UNDISTURBED = new Drill(List.of(), List.of());

  /** The event lands at the first step of this kind that includes the item of this index. */
  record Cue(Event event, Step.Kind kind, int item) {
    boolean isAt(Step step) {
      return step.kind() == kind && step.items().stream().anyMatch(one -> one.index() == item);
    }
  }

  static Drill of(Cue... cues) {
    return new Drill(List.of(cues).stream().map(Cue::event).toList(), List.of(cues));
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
