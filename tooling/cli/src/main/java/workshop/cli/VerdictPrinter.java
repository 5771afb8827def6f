package workshop.cli;

import java.io.PrintStream;
import java.util.List;
import workshop.checks.course.Exercise;
import workshop.checks.verdict.Drilling;
import workshop.checks.verdict.Verdict;

/** Prints a check as it goes: the quick behaviours, the drills' progress, and then the rest. */
public final class VerdictPrinter implements AutoCloseable {
  private final Pages pages;
  private final PrintStream out;
  private final boolean terminal;
  private List<String> printed = List.of();
  private int barLength;

  public VerdictPrinter(Pages pages) {
    this(pages, System.out, CommandContext.hasTerminal());
  }

  VerdictPrinter(Pages pages, PrintStream out, boolean terminal) {
    this.pages = pages;
    this.out = out;
    this.terminal = terminal;
  }

  public void print(Drilling drilling) {
    if (printed.isEmpty()) {
      printed = pages.behaviours(drilling.quick());
      printed.forEach(out::println);
      if (!terminal) {
        out.println(pages.drillsHaveBegun());
      }
    }
    if (terminal) {
      String bar = pages.drillsBar(drilling);
      barLength = Math.max(barLength, bar.length());
      out.print("\r" + bar + " ".repeat(barLength - bar.length()));
      out.flush();
    }
  }

  public void print(Exercise exercise, Verdict verdict, List<String> aboutOutput) {
    List<String> lines = pages.verdict(exercise, verdict, aboutOutput);
    // A check that had to start again may end with other quick behaviours than were printed.
    boolean continues = lines.stream().limit(printed.size()).toList().equals(printed);
    int from = continues ? printed.size() : 0;
    endCheck();
    lines.subList(from, lines.size()).forEach(out::println);
  }

  /** Takes the bar away, also where the check ended with no verdict. */
  public void endCheck() {
    if (barLength > 0) {
      out.print("\r" + " ".repeat(Math.min(barLength, pages.width() - 1)) + "\r");
      out.flush();
    }
    barLength = 0;
    printed = List.of();
  }

  @Override
  public void close() {
    endCheck();
  }
}
