package workshop.checks.drills;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import workshop.checks.drills.History.Entry;
import workshop.checks.drills.History.Kind;
import workshop.checks.drills.Invariant.Violation;

/**
 * Prints a history as a timeline. Threads race, so what lies between two events is shown in a fixed
 * order: poll by poll, then the commits as one. Only a commit ahead of the work keeps its place.
 */
final class Timeline {
  static final int MAX_LINES = 12;

  /** What one instance did between two events. */
  private static final class Section {
    /** By the poll that returned the records. Poll 0 is whichever came before the event. */
    final TreeMap<Integer, Map<Kind, List<Item>>> polls = new TreeMap<>();

    final Map<Integer, Integer> pollsOfPartition = new HashMap<>();
    final Map<Item, Integer> pollOfItem = new HashMap<>();
    final List<Item> committed = new ArrayList<>();
    final List<Item> committedEarly = new ArrayList<>();

    void add(Entry entry) {
      switch (entry.kind()) {
        case COMMITTED -> committed.addAll(entry.items());
        case ABORTED -> rowOf(polls.isEmpty() ? 0 : polls.lastKey(), Kind.ABORTED);
        default -> {
          if (entry.kind() == Kind.POLLED) {
            int poll = pollsOfPartition.merge(entry.items().get(0).partition(), 1, Integer::sum);
            entry.items().forEach(item -> pollOfItem.put(item, poll));
          }
          entry.items().forEach(item -> add(entry.kind(), item));
        }
      }
    }

    private void add(Kind kind, Item item) {
      rowOf(pollOfItem.getOrDefault(item, 0), kind).add(item);
      if ((kind == Kind.WORKED || kind == Kind.FAILED) && committed.contains(item)) {
        committedEarly.addAll(committed);
      }
    }

    private List<Item> rowOf(int poll, Kind kind) {
      return polls
          .computeIfAbsent(poll, first -> new EnumMap<>(Kind.class))
          .computeIfAbsent(kind, first -> new ArrayList<>());
    }
  }

  private final Workload workload;
  private final Set<Integer> secondMembers;
  private final int lastBatch;
  private final Map<Integer, Section> passages = new LinkedHashMap<>();
  private final Set<Item> toldAsCommitted = new HashSet<>();
  private final List<String> lines = new ArrayList<>();

  /** Records of batches after the last one are left out: they had no part in it. */
  Timeline(Workload workload, Set<Integer> secondMembers, int lastBatch) {
    this.workload = workload;
    this.secondMembers = secondMembers;
    this.lastBatch = lastBatch;
  }

  static List<String> of(Outcome outcome, Violation violation) {
    Set<Integer> secondMembers =
        outcome.instances().stream()
            .filter(instance -> instance.isSecondMember)
            .map(instance -> instance.number)
            .collect(Collectors.toSet());
    int lastBatch =
        Stream.concat(
                violation.items().stream(),
                outcome.drill.triggers().stream()
                    .map(trigger -> outcome.items().get(trigger.item())))
            .mapToInt(Item::batch)
            .max()
            .orElse(0);
    List<String> lines =
        new Timeline(outcome.workload, secondMembers, lastBatch).tell(outcome.history());
    if (violation.label().equals(Invariants.LOST)
        && outcome.committed.containsAll(outcome.items())
        && outcome.history().stream().noneMatch(entry -> entry.kind() == Kind.STARTED)) {
      lines.add(row("restart", "nothing to read"));
    }
    if (!violation.items().isEmpty()) {
      lines.add(row(violation.label(), outcome.workload.name(violation.items())));
    }
    return lines;
  }

  List<String> tell(List<Entry> history) {
    for (Entry entry : history) {
      switch (entry.kind()) {
        case EVENT -> tellPassagesThen(">>> " + entry.text());
        case ENDED -> tellPassagesThen(row("exit", entry.text()));
        case SQL -> {
          if (!told(entry.items()).isEmpty()) {
            tellPassagesThen(row("sql", entry.text()));
          }
        }
        case STARTED ->
            tellPassagesThen(
                !workload.consumes
                    ? "restart"
                    : row(
                        "restart",
                        entry.items().isEmpty()
                            ? "from the beginning"
                            : "from " + Item.positions(entry.items())));
        case TOOK_OVER, GIVEN_TO_SEND -> {}
        default -> passages.computeIfAbsent(entry.instance(), first -> new Section()).add(entry);
      }
    }
    passages.forEach(this::tell);
    if (lines.size() > MAX_LINES) {
      lines.subList(MAX_LINES / 2, lines.size() - MAX_LINES / 2 + 1).clear();
      lines.add(MAX_LINES / 2, "...");
    }
    return lines;
  }

  private void tellPassagesThen(String line) {
    passages.forEach(this::tell);
    passages.clear();
    lines.add(line);
  }

  private void tell(int instance, Section passage) {
    List<String> rows = new ArrayList<>();
    List<String> previous = List.of();
    for (Map<Kind, List<Item>> poll : passage.polls.values()) {
      List<String> next = rows(poll, passage.committedEarly);
      // An outage makes the same attempt many times.
      if (!next.isEmpty() && !next.equals(previous)) {
        rows.addAll(next);
        previous = next;
      }
    }
    addCommit(rows, passage.committed);
    String whose = secondMembers.contains(instance) ? "   (second member)" : "";
    rows.forEach(row -> lines.add(row + whose));
  }

  private List<String> rows(Map<Kind, List<Item>> poll, List<Item> committedEarly) {
    List<String> rows = new ArrayList<>();
    poll.forEach((kind, all) -> {
      List<Item> items = told(all);
      if (kind != Kind.POLLED) {
        addCommit(
            rows, committedEarly.stream().anyMatch(items::contains) ? committedEarly : List.of());
      }
      if (kind == Kind.ABORTED) {
        rows.add("abort");
      } else if (kind == Kind.COMMIT_REFUSED && !items.isEmpty()) {
        rows.add(row("refused", "commit of " + Item.positions(all)));
      } else if (!items.isEmpty()) {
        rows.add(row(label(kind), workload.name(items)));
      }
    });
    return rows;
  }

  private void addCommit(List<String> rows, List<Item> covered) {
    if (toldAsCommitted.addAll(told(covered))) {
      rows.add(row("commit", Item.positions(covered)));
    }
  }

  private List<Item> told(List<Item> items) {
    return items.stream().filter(item -> item.batch() <= lastBatch).toList();
  }

  private String label(Kind kind) {
    return switch (kind) {
      case POLLED -> "poll";
      case WORKED -> workload.verb;
      case SENT_TO_RETRY -> "to retry";
      case IGNORED -> "repeat";
      case SEND_REFUSED -> "refused";
      default -> kind.name().toLowerCase(Locale.ROOT);
    };
  }

  private static String row(String label, String text) {
    return "%-10s%s".formatted(label, text);
  }
}
