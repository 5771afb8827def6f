package workshop.cli.guide;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import workshop.checks.course.Exercise;
import workshop.checks.course.Lesson;
import workshop.checks.course.Prose;
import workshop.checks.harness.Examiner;
import workshop.checks.verdict.Verdict;
import workshop.cli.CommandContext;
import workshop.cli.OwnCluster;
import workshop.cli.Pages;
import workshop.cli.ProgramRun;
import workshop.room.RoomLink;
import workshop.support.AllowedTopic;
import workshop.support.Problems;

/** The guided mode on exercises: answers keys, and redraws when a check reports something. */
final class InteractiveSession implements AutoCloseable {
  static final List<String> NO_ROOM =
      List.of("You have joined no room. To ask in a chat, paste: ./workshop report");

  private final RoomLink room;
  private final CommandContext context;
  private final Screen screen;
  private final Watcher watcher;
  private final OwnCluster cluster;

  /** Other threads hand their news to this one, which alone touches the fields below. */
  private final Queue<Runnable> news = new ConcurrentLinkedQueue<>();

  private Watcher.Report report;
  private List<String> note;
  private boolean wantsHint;
  private Optional<Lesson> incidentAhead = Optional.empty();

  /** The step that was failing when the note was made, if the note is a hint. */
  private OptionalInt hintedStep = OptionalInt.empty();

  InteractiveSession(
      CommandContext context,
      Screen screen,
      Examiner examiner,
      RoomLink room,
      Exercise first,
      List<String> note) {
    this.room = room;
    this.context = context;
    this.screen = screen;
    this.note = note;
    this.cluster = OwnCluster.of(context);
    this.report = Watcher.Report.checking(first);
    arriveAt(first);
    this.watcher =
        new Watcher(
            examiner,
            context,
            first,
            latest -> news.add(() -> onReport(latest)),
            warning -> news.add(() -> addToNote(warning.lines().toList())));
  }

  /** Returns the incident that the attendee has gone on to, unless they have quit. */
  Optional<Lesson> run() {
    List<Object> drawnFor = List.of();
    for (int key = Screen.NO_KEY; key != 'q' && key != Screen.CTRL_C; key = nextKey()) {
      List<Object> frame = List.of(screen.width(), screen.height(), room.status());
      if (key == Screen.NO_KEY && news.isEmpty() && frame.equals(drawnFor)) {
        continue;
      }
      for (Runnable item = news.poll(); item != null; item = news.poll()) {
        item.run();
      }
      try {
        answer(key);
      } catch (RuntimeException e) {
        tell(Problems.explain(e).lines().toList());
      }
      if (incidentAhead.isPresent()) {
        return incidentAhead;
      }
      List<String> lines = layout().of(report, note);
      if (key == Screen.NO_KEY && frame.equals(drawnFor)) {
        screen.update(lines);
      } else {
        screen.show(lines);
      }
      drawnFor = frame;
    }
    return Optional.empty();
  }

  private int nextKey() {
    int key = wantsHint ? 'h' : screen.key();
    wantsHint = false;
    return key;
  }

  private void onReport(Watcher.Report latest) {
    if (latest.exercise().equals(exercise())) {
      report = latest;
      Verdict verdict = latest.verdict();
      if (verdict != null && (verdict.passed() || isHintOutdated(verdict))) {
        tell(List.of());
      }
    }
  }

  private boolean isHintOutdated(Verdict verdict) {
    return hintedStep.isPresent()
        && verdict.failingStep().isPresent()
        && !verdict.failingStep().equals(hintedStep);
  }

  private void answer(int key) {
    switch (key) {
      case 'n' ->
          context
              .nextAfter(exercise())
              .ifPresentOrElse(this::moveTo, () -> tell(List.of("Every other exercise is done.")));
      case 'h' -> hint();
      case 'o' -> showOutput();
      case 'v' -> showVerdict();
      case 'l' -> new LessonPicker(pages(), screen).pick(exercise()).ifPresent(this::moveTo);
      case 'r' -> runProgram();
      case 's' -> page(pages().diffToSolution(exercise()));
      case 't' -> page(Layout.wholeTask(pages(), exercise()));
      case 'x' -> reset();
      case '?' -> {
        if (!room.toggleHelp()) {
          tell(NO_ROOM);
        }
      }
      case '\r', '\n' -> {
        tell(List.of());
        watcher.watch(exercise());
      }
      default -> {}
    }
  }

  /** A note that has no room beside the diagnosis gets the window to itself. */
  private void tell(List<String> lines) {
    hintedStep = OptionalInt.empty();
    note = lines;
    if (!lines.isEmpty() && !layout().hasRoomFor(report, lines)) {
      note = List.of();
      page(lines);
    }
  }

  private void hint() {
    tell(pages().nextHint(exercise()));
    hintedStep = context.progress().failingStep(exercise());
  }

  private void showOutput() {
    Verdict verdict = report.verdict();
    if (verdict == null || verdict.output().isEmpty()) {
      tell(List.of("There is output to show only after a failure in which the program printed."));
    } else {
      page(pages().output(verdict));
    }
  }

  private void showVerdict() {
    Verdict verdict = report.verdict();
    if (verdict != null) {
      page(pages().verdict(exercise(), verdict, List.of()));
    }
  }

  private void moveTo(Lesson lesson) {
    if (!(lesson instanceof Exercise exercise)) {
      incidentAhead = Optional.of(lesson);
      return;
    }
    tell(List.of());
    report = Watcher.Report.checking(exercise);
    watcher.watch(exercise);
    arriveAt(exercise);
  }

  /** Its topics are made now, so that the program also runs from an IDE. */
  private void arriveAt(Exercise exercise) {
    context.progress().moveTo(exercise);
    // Checks do not need the attendee's cluster, so a failure here waits until they press r.
    var _ =
        CompletableFuture.runAsync(
            () -> cluster.createTopics(exercise, topic -> news.add(() -> onCreated(topic))));
  }

  /** A note may be left out for lack of room, and a change to a topic is reported only once. */
  private void onCreated(AllowedTopic topic) {
    if (topic.changes().isEmpty()) {
      addToNote(OwnCluster.report(topic));
    } else {
      page(
          OwnCluster.report(topic).stream()
              .flatMap(line -> Prose.wrap(line, screen.width()).stream())
              .toList());
    }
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
    tell(screen.awaitKey() == 'y' ? pages().reset(exercise()) : List.of());
  }

  private void runProgram() {
    screen.show(
        List.of(context.style().bold("Running " + exercise().name() + ". Ctrl-C stops it."), ""));
    cluster.startIfNone().forEach(System.out::println);
    Optional<ProgramRun> started =
        ProgramRun.start(context, exercise(), exercise().attempt(), List.of(), false);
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

  private void page(List<String> lines) {
    // Whoever reads a hint here and wants the next one should not have to press h twice.
    wantsHint = new Pager(screen).show(lines) == 'h';
  }

  private Layout layout() {
    return new Layout(pages(), screen.height(), room.status());
  }

  private Exercise exercise() {
    return report.exercise();
  }

  private Pages pages() {
    return new Pages(context, screen.width());
  }

  @Override
  public void close() {
    watcher.close();
  }
}
