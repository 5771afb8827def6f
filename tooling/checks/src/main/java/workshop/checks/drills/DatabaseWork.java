package workshop.checks.drills;

import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import workshop.checks.drills.History.Entry;
import workshop.checks.drills.History.Kind;
import workshop.checks.drills.Step.Decision;
import workshop.checks.harness.Collaborator.Call;

/**
 * A drill's database, and the service that gives the program one item after another to save. An
 * item is given once, and only when the last is dealt with, so each statement belongs to known
 * items.
 */
final class DatabaseWork {
  private static final Duration TO_GO_ON_REGARDLESS = Duration.ofMillis(500);
  private static final Pattern TABLE = Pattern.compile("(?i)\\b(?:into|from|^update)\\s+(\\w+)");

  final DrillDatabase database;

  private final DrillContext context;
  private final List<Item> items;
  private final Set<Entry> noted = new HashSet<>();
  private List<Item> current;
  private boolean hasAskedAfterTheLast;

  DatabaseWork(DrillContext context, Workload.DatabaseFactory databases) {
    this.context = context;
    this.items = context.topics.items();
    this.current = items.stream().filter(item -> item.batch() == 0).toList();
    this.database = databases.withBacklog(current);
  }

  /** A call that names an item confirms it. Any other asks for the next, and may get nothing. */
  void receive(Call call, Instance caller) {
    List<Item> confirmed = context.itemsIn(String.join(" ", call.request()));
    caller.note(Kind.ACCEPTED, confirmed);
    call.answer(confirmed.isEmpty() && caller.isRunning() ? nextLine() : "");
  }

  private synchronized String nextLine() {
    int next = current.getLast().index() + 1;
    hasAskedAfterTheLast = next == items.size();
    if (hasAskedAfterTheLast
        || (database.hasWorkLeft() && !context.history.hasBeenQuietFor(TO_GO_ON_REGARDLESS))) {
      return "";
    }
    current = List.of(items.get(next));
    context.history.noteActivity();
    return context.workload.sourceLine.apply(items.get(next));
  }

  synchronized boolean hasNoMoreToGive() {
    return hasAskedAfterTheLast;
  }

  boolean isDone() {
    return hasNoMoreToGive() && !database.hasWorkLeft();
  }

  /**
   * Completes with whether the statement may run.
   *
   * @param sql for a commit, the statement before it
   */
  CompletableFuture<Boolean> reach(Instance instance, String sql, boolean isCommit) {
    String name = nameOf(sql.strip());
    if (name.startsWith("CREATE")) {
      return CompletableFuture.completedFuture(instance.isRunning());
    }
    Step step = new Step(Step.Kind.SQL, current(), isCommit ? "COMMIT after " + name : name);
    return instance
        .reach(step)
        .thenApply(decision -> {
          boolean runs = instance.isRunning() && decision != Decision.FAIL;
          if (instance.isRunning() && !(runs && name.startsWith("SELECT"))) {
            String text = (isCommit ? "COMMIT" : name) + (runs ? "" : " (fails)");
            note(new Entry(Kind.SQL, instance.number, step.items(), text));
          }
          return runs;
        });
  }

  private synchronized List<Item> current() {
    return current;
  }

  /** A program that polls may repeat a statement, and still be idle. */
  private synchronized void note(Entry entry) {
    if (noted.add(entry)) {
      context.history.add(entry);
    }
  }

  /** The verb and the table, as in "INSERT orders". */
  private static String nameOf(String sql) {
    Matcher table = TABLE.matcher(sql);
    return sql.split("\\s", 2)[0].toUpperCase(Locale.ROOT)
        + (table.find() ? " " + table.group(1) : "");
  }
}
