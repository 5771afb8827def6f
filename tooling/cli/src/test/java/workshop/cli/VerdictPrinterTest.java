package workshop.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import org.junit.jupiter.api.Test;
import workshop.checks.course.Course;
import workshop.checks.course.Exercise;
import workshop.checks.course.Progress;
import workshop.checks.verdict.Behaviour;
import workshop.checks.verdict.Behaviour.Status;
import workshop.checks.verdict.Diagnosis;
import workshop.checks.verdict.Drilling;
import workshop.checks.verdict.Style;
import workshop.checks.verdict.Verdict;
import workshop.workspace.Workspace;

class VerdictPrinterTest {
  private static final Behaviour SENDS = new Behaviour("sends", Status.PASSED, null);
  private static final Verdict QUICK = new Verdict(List.of(SENDS));
  private static final Verdict WHOLE =
      new Verdict(List.of(SENDS, new Behaviour("survives", Status.PASSED, null)));

  private final Workspace workspace = Workspace.current();
  private final Course course = Course.in(workspace.root());
  private final Exercise exercise = course.find("1");
  private final Pages pages =
      new Pages(
          new CommandContext(workspace, course, new Progress(workspace.state()), Style.PLAIN));
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();

  @Test
  void aPipeGetsTheQuickBehavioursAtOnceAndOneLineForTheDrills() {
    VerdictPrinter printer = printer(false);

    printer.print(new Drilling(QUICK, 0, 2));
    assertThat(out.toString(UTF_8).lines())
        .containsExactly("  pass   sends", "  ...    the drills have begun");

    out.reset();
    printer.print(new Drilling(QUICK, 1, 2));
    printer.print(exercise, WHOLE, List.of());
    assertThat(out.toString(UTF_8).lines())
        .containsExactly("  pass   survives", "", "01-basic-producer passes.");
  }

  @Test
  void aTerminalGetsABarThatIsTakenAwayAgain() {
    VerdictPrinter printer = printer(true);

    printer.print(new Drilling(QUICK, 0, 2));
    printer.print(new Drilling(QUICK, 1, 2));
    printer.print(exercise, WHOLE, List.of());

    assertThat(out.toString(UTF_8))
        .containsPattern(
            "sends\\R\rDrills \\[-+] 0 of 2\rDrills \\[#+-+] 1 of 2\r {50}\r  pass   survives");
  }

  @Test
  void aCheckThatEndsOtherwiseThanItBeganIsPrintedWholeWithInertOutput() {
    Diagnosis diagnosis =
        new Diagnosis("Nothing.", "", "", "").withOutput(List.of("\u001b]0;title\u0007"));
    Verdict failed = new Verdict(List.of(new Behaviour("sends", Status.TIMED_OUT, diagnosis)));
    VerdictPrinter printer = printer(false);

    printer.print(new Drilling(QUICK, 0, 2));
    printer.print(exercise, failed, pages.output(failed));

    assertThat(out.toString(UTF_8))
        .containsSubsequence("FAIL   sends", "\uFFFD]0;title\uFFFD", "does not pass yet")
        .doesNotContain("\u001b");
  }

  private VerdictPrinter printer(boolean terminal) {
    return new VerdictPrinter(pages, new PrintStream(out, true, UTF_8), terminal);
  }
}
