package workshop.cli.guide;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import workshop.checks.course.Exercise;
import workshop.checks.course.Lesson;
import workshop.checks.course.Sources;
import workshop.checks.harness.Conditions;
import workshop.checks.harness.Examiner;
import workshop.checks.verdict.Verdict;
import workshop.cli.ClassArchives;
import workshop.cli.CommandContext;
import workshop.cli.OwnCluster;
import workshop.cli.Pages;
import workshop.cli.VerdictPrinter;
import workshop.room.RoomLink;
import workshop.support.SetupException;

/** {@code ./workshop} and {@code ./workshop watch}, with and without a terminal. */
public final class Guide {
  private Guide() {}

  public static void guide(CommandContext context) throws InterruptedException {
    Lesson lesson = context.progress().current(context.syllabus().path());
    new ClassArchives(context.workspace()).makeFirstIfMemoryIsShort();
    try (RoomLink room = new RoomLink(context.workspace());
        Examiner examiner = new Examiner(context.workspace())) {
      OwnCluster cluster = OwnCluster.of(context);
      List<String> notes = cluster.startIfNone();
      if (CommandContext.hasTerminal()) {
        interact(context, examiner, room, lesson, notes);
        if (cluster.settings().chosenServers().isEmpty()) {
          System.out.println("Kafka is still running. Stop it with: ./workshop cluster down");
        }
      } else if (lesson instanceof Exercise exercise) {
        notes.forEach(System.out::println);
        try {
          cluster.createTopics(exercise, topic -> CommandContext.print(OwnCluster.report(topic)));
        } catch (SetupException refused) {
          // The check does not need the attendee's cluster.
          System.out.println(refused.getMessage());
        }
        checkOnce(context, examiner, exercise);
      } else {
        Pages pages = new Pages(context, CommandContext.WIDTH);
        CommandContext.print(
            Layout.spaced(
                List.of(notes, pages.invitationTo(lesson), List.of(pages.progressBar()))));
      }
    }
    if (!CommandContext.hasTerminal()) {
      new ClassArchives(context.workspace()).makeAfterwards();
    }
  }

  public static void watch(CommandContext context, Exercise exercise) throws InterruptedException {
    new ClassArchives(context.workspace()).makeFirstIfMemoryIsShort();
    try (RoomLink room = new RoomLink(context.workspace());
        Examiner examiner = new Examiner(context.workspace())) {
      if (CommandContext.hasTerminal()) {
        interact(context, examiner, room, exercise, List.of());
      } else {
        printEachVerdict(context, examiner, exercise);
      }
    }
  }

  private static void interact(
      CommandContext context, Examiner examiner, RoomLink room, Lesson first, List<String> notes) {
    try (Screen screen = new Screen(context.style())) {
      for (Optional<Lesson> next = Optional.of(first); next.isPresent(); notes = List.of()) {
        if (next.get() instanceof Exercise exercise) {
          try (var session =
              new InteractiveSession(context, screen, examiner, room, exercise, notes)) {
            next = session.run();
          }
        } else {
          next = new IncidentSession(context, screen, room, next.get()).run();
        }
      }
    }
  }

  private static void checkOnce(CommandContext context, Examiner examiner, Exercise exercise) {
    Pages pages = new Pages(context, CommandContext.WIDTH);
    CommandContext.print(Layout.wholeTask(pages, exercise));
    Sources sources = exercise.attempt();
    System.out.println();
    Verdict verdict;
    try (VerdictPrinter printer = new VerdictPrinter(pages)) {
      verdict =
          examiner.judge(exercise, sources, new Conditions(() -> false, null, printer::print));
      context.progress().record(exercise, sources, verdict);
      printer.print(exercise, verdict, pages.howToSeeOutput(verdict, exercise.number()));
    }
    String next =
        verdict.passed()
            ? context
                .nextAfter(exercise)
                .map(following -> "Next: " + following.name() + ". Start it with: ./workshop")
                .orElse("Every exercise is done.")
            : "Edit and save, then: ./workshop check " + exercise.number();
    System.out.println();
    CommandContext.print(
        Layout.spaced(
            List.of(
                verdict.passed() ? pages.learnt(exercise) : List.of(),
                List.of(pages.progressBar(), next))));
  }

  private static void printEachVerdict(CommandContext context, Examiner examiner, Exercise exercise)
      throws InterruptedException {
    Pages pages = new Pages(context, CommandContext.WIDTH);
    BlockingQueue<Watcher.Report> reports = new LinkedBlockingQueue<>();
    Watcher watcher = new Watcher(examiner, context, exercise, reports::add, System.err::println);
    try (watcher;
        VerdictPrinter printer = new VerdictPrinter(pages)) {
      // A reader that has gone, such as "| head", ends the watch.
      while (!System.out.checkError()) {
        Watcher.Report report = reports.take();
        Verdict verdict = report.verdict();
        if (verdict != null) {
          printer.print(exercise, verdict, pages.howToSeeOutput(verdict, exercise.number()));
          System.out.println();
        } else if (report.drilling() != null) {
          printer.print(report.drilling());
        } else {
          printer.endCheck();
          System.out.println(
              report.problem() != null ? report.problem() : "Checking " + exercise.name() + "...");
        }
      }
    }
  }
}
