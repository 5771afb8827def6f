package workshop.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import workshop.checks.course.Course;
import workshop.checks.course.Lesson;
import workshop.checks.course.Progress;
import workshop.checks.course.Syllabus;
import workshop.checks.verdict.Style;
import workshop.incidents.IncidentFolder;
import workshop.support.Platform;
import workshop.support.Settings;
import workshop.workspace.Workspace;

/** What every command works with: the attendee's checkout, progress and kind of output. */
public record CommandContext(
    Workspace workspace, Course course, Syllabus syllabus, Progress progress, Style style) {
  public static final int WIDTH = 80;

  /** With every exercise and incident as its syllabus. */
  public CommandContext(Workspace workspace, Course course, Progress progress, Style style) {
    this(workspace, course, everything(workspace, course), progress, style);
  }

  private static Syllabus everything(Workspace workspace, Course course) {
    List<Lesson> lessons = new ArrayList<>(course.exercises());
    lessons.addAll(IncidentFolder.allIn(workspace.root()));
    return Syllabus.ofAll(lessons);
  }

  /** Only the commands that show the order read the list, so a fault in it stops no other. */
  CommandContext followingTheList() {
    Syllabus listed = syllabus.narrowedFor(workspace.root(), Settings.alone(Syllabus.VARIABLE));
    return new CommandContext(workspace, course, listed, progress, style);
  }

  public Optional<? extends Lesson> nextAfter(Lesson lesson) {
    return progress.nextAfter(lesson, syllabus.path());
  }

  static CommandContext open() {
    Workspace workspace = Workspace.current();
    Map<String, String> variables = System.getenv();
    // Unlike Windows Terminal and an IDE, the classic console would print the codes as text.
    boolean classicConsole =
        Platform.IS_WINDOWS
            && !variables.containsKey("WT_SESSION")
            && !variables.containsKey("TERM_PROGRAM");
    boolean colour =
        hasTerminal() && !classicConsole && variables.getOrDefault("NO_COLOR", "").isEmpty();
    return new CommandContext(
        workspace,
        Course.in(workspace.root()),
        Progress.of(workspace),
        colour ? Style.COLOUR : Style.PLAIN);
  }

  @SuppressWarnings("SystemConsoleNull") // jvm.options keeps this true on every JDK.
  public static boolean hasTerminal() {
    return System.console() != null && !"dumb".equals(System.getenv("TERM"));
  }

  /** A path as the user can open it from the folder that they are in. */
  public static String shown(Path file) {
    Path here = Path.of("").toAbsolutePath();
    return (file.startsWith(here) ? here.relativize(file) : file).toString();
  }

  public static void print(List<String> lines) {
    System.out.println(String.join(System.lineSeparator(), lines));
  }
}
