package workshop.cli.guide;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import workshop.checks.course.Exercise;
import workshop.checks.harness.Examiner;
import workshop.cli.Desk;
import workshop.cli.OwnCluster;
import workshop.cli.Pages;
import workshop.cli.Problems;
import workshop.cli.ProgramRun;

/** The guided mode in a terminal: answers keys, and redraws when a check has news. */
final class Conversation implements AutoCloseable {
  private final Desk desk;
  private final Screen screen;
  private final Watcher watcher;
  private final OwnCluster cluster;

  /** Other threads hand their news to this one, which alone touches the fields below. */
  private final Queue<Runnable> news = new ConcurrentLinkedQueue<>();

  private Watcher.Report report;
  private List<String> note;

  Conversation(Desk desk, Screen screen, Examiner examiner, Exercise first, List<String> note) {
    this.desk = desk;
    this.screen = screen;
    this.note = note;
    this.cluster = OwnCluster.of(desk);
    this.report = new Watcher.Report(first, null, null);
    arriveAt(first);
    this.watcher =
        new Watcher(examiner, desk.progress(), first, latest -> news.add(() -> hear(latest)));
  }

  void run() {
    List<Integer> drawnFor = List.of();
    for (int key = Screen.NO_KEY; key != 'q' && key != Screen.CTRL_C; key = screen.key()) {
      List<Integer> size = List.of(screen.width(), screen.height());
      if (key == Screen.NO_KEY && news.isEmpty() && size.equals(drawnFor)) {
        continue;
      }
      for (Runnable item = news.poll(); item != null; item = news.poll()) {
        item.run();
      }
      try {
        answer(key);
      } catch (RuntimeException e) {
        note = Problems.explain(e).lines().toList();
      }
      screen.show(new Layout(pages(), screen.height()).of(report, note));
      drawnFor = size;
    }
  }

  private void hear(Watcher.Report latest) {
    if (latest.exercise().equals(exercise())) {
      report = latest;
      if (latest.verdict() != null && latest.verdict().passed()) {
        note = List.of();
      }
    }
  }

  private void answer(int key) {
    switch (key) {
      case 'n' ->
          desk.progress()
              .nextAfter(exercise(), desk.course())
              .ifPresentOrElse(this::moveTo, () -> note = List.of("Every other exercise is done."));
      case 'h' -> note = pages().nextHint(exercise());
      case 'l' -> new ExercisePicker(pages(), screen).pick(exercise()).ifPresent(this::moveTo);
      case 'r' -> runProgram();
      case 's' -> showUntilKey(pages().diffToSolution(exercise()));
      case 't' ->
          showUntilKey(
              Layout.spaced(
                  List.of(
                      List.of(pages().title(exercise())),
                      pages().idea(exercise()),
                      pages().steps(exercise()),
                      pages().filesToOpen(exercise()))));
      case 'x' -> reset();
      case '\r', '\n' -> {
        note = List.of();
        watcher.watch(exercise());
      }
      default -> {}
    }
  }

  private void moveTo(Exercise exercise) {
    note = List.of();
    report = new Watcher.Report(exercise, null, null);
    watcher.watch(exercise);
    arriveAt(exercise);
  }

  /** Its topics are made now, so that the program also runs from an IDE. */
  private void arriveAt(Exercise exercise) {
    desk.progress().moveTo(exercise);
    // Checks do not need the attendee's cluster, so a failure here waits until they press r.
    CompletableFuture.supplyAsync(() -> cluster.createTopics(exercise))
        .thenAccept(created -> news.add(() -> addToNote(created)));
  }

  private void addToNote(List<String> lines) {
    List<String> longer = new ArrayList<>(note);
    longer.addAll(lines);
    note = longer;
  }

  private void reset() {
    screen.show(
        List.of(
            "Put the stub of " + exercise().name() + " back? Your version is saved first. [y/N] "));
    note = screen.awaitKey() == 'y' ? pages().reset(exercise()) : List.of();
  }

  private void runProgram() {
    screen.show(
        List.of(desk.style().bold("Running " + exercise().name() + ". Ctrl-C stops it."), ""));
    cluster.startIfNone().forEach(System.out::println);
    Optional<ProgramRun> started =
        ProgramRun.start(desk, exercise(), exercise().attempt(), List.of(), false);
    if (started.isPresent()) {
      try (ProgramRun run = started.get()) {
        int key = Screen.NO_KEY;
        while (run.process().isAlive() && key != Screen.CTRL_C && key != 'q') {
          key = screen.key();
        }
      }
    }
    System.out.print(System.lineSeparator() + "The program has ended. Press any key to go back.");
    System.out.flush();
    screen.awaitKey();
  }

  private void showUntilKey(List<String> lines) {
    screen.show(Layout.spaced(List.of(lines, List.of("Press any key to go back."))));
    screen.awaitKey();
  }

  private Exercise exercise() {
    return report.exercise();
  }

  private Pages pages() {
    return new Pages(desk, screen.width());
  }

  @Override
  public void close() {
    watcher.close();
  }
}
