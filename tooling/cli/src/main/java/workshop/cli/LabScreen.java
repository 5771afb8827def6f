package workshop.cli;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import workshop.checks.course.Prose;
import workshop.checks.verdict.Style;
import workshop.cli.guide.Screen;
import workshop.labs.PageListener;
import workshop.support.TerminalText;

/** Shows a lab as it runs. In a terminal it waits for a key wherever the page pauses. */
final class LabScreen implements PageListener, AutoCloseable {
  static final int STATUS_AFTER_CTRL_C = 130;
  private static final int LINES_AT_EACH_END = 9;

  private final Style style;
  private final Optional<Screen> screen;
  private final Semaphore keys = new Semaphore(0);
  private volatile boolean closed;

  LabScreen(Style style) {
    this.style = style;
    screen = CommandContext.hasTerminal() ? Optional.of(new Screen(style)) : Optional.empty();
    screen.ifPresent(keyboard -> {
      Thread listener = new Thread(() -> listen(keyboard));
      listener.setDaemon(true);
      listener.start();
    });
  }

  @Override
  public void prose(String markdown) {
    System.out.println();
    boolean heading = markdown.startsWith("#");
    Prose.fromMarkdown(
            TerminalText.printable(markdown), CommandContext.WIDTH, heading ? Style.PLAIN : style)
        .forEach(line -> System.out.println(heading ? style.bold(line) : line));
  }

  @Override
  public void pause(String next) {
    if (screen.isPresent()) {
      String prompt = "Press a key to " + next + ", or q to stop.";
      keys.drainPermits();
      System.out.print(style.faint(prompt));
      System.out.flush();
      keys.acquireUninterruptibly();
      System.out.print("\r" + " ".repeat(prompt.length()) + "\r");
    }
  }

  @Override
  public void nextBlock() {
    System.out.println();
  }

  @Override
  public void typed(String line) {
    System.out.println(style.good(TerminalText.printable(line)));
  }

  @Override
  public void printed(List<String> lines) {
    int hidden = lines.size() - 2 * LINES_AT_EACH_END;
    if (hidden > 1) {
      printed(lines.subList(0, LINES_AT_EACH_END));
      note("(" + hidden + " more lines)");
      printed(lines.subList(LINES_AT_EACH_END + hidden, lines.size()));
    } else {
      // With its tabs, the description of a partition would not fit in 80 columns.
      lines.forEach(line -> System.out.println(TerminalText.printable(line).replace("\t", "  ")));
    }
  }

  @Override
  public void note(String text) {
    Prose.wrap(TerminalText.printable(text), CommandContext.WIDTH)
        .forEach(line -> System.out.println(style.faint(line)));
  }

  @Override
  public void summary(List<String> lines) {
    System.out.println();
    lines.forEach(line -> System.out.println(style.bold(TerminalText.printable(line))));
  }

  /** Ctrl-C comes as a key, and must work while a command runs too. */
  private void listen(Screen keyboard) {
    while (!closed) {
      int key = keyboard.key();
      if (!closed && (key == Screen.CTRL_C || key == 'q')) {
        System.out.println("\nCleaning up...");
        System.exit(STATUS_AFTER_CTRL_C);
      } else if (key != Screen.NO_KEY) {
        keys.release();
      }
    }
  }

  @Override
  public void close() {
    closed = true;
    screen.ifPresent(Screen::close);
  }
}
