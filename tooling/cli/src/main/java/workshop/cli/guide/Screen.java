package workshop.cli.guide;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.jline.terminal.Attributes;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jline.utils.AttributedString;
import org.jline.utils.NonBlockingReader;
import workshop.checks.verdict.Style;
import workshop.cli.CommandContext;

/** The terminal, in single-key mode. Closing it, or the JVM's exit, puts it back as it was. */
public final class Screen implements AutoCloseable {
  public static final int NO_KEY = NonBlockingReader.READ_EXPIRED;
  public static final int CTRL_C = 3;
  static final int ESCAPE = 27;
  static final int UP = -10;
  static final int DOWN = -11;
  static final int PAGE_UP = -12;
  static final int PAGE_DOWN = -13;

  private static final int CTRL_D = 4;
  private static final int KEY_WAIT_MS = 15;
  private static final int NARROWEST = 40;
  private static final int WIDEST = 100;
  private static final int USUAL_HEIGHT = 24;

  private final Style style;
  private final Terminal terminal;
  private final Attributes before;
  private final Thread restorer = new Thread(this::restore);
  private List<String> shown = List.of();

  public Screen(Style style) {
    this.style = style;
    try {
      terminal =
          TerminalBuilder.builder()
              .system(true)
              .nativeSignals(false)
              .graphemeCluster(false)
              .build();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    before = terminal.enterRawMode();
    // Ctrl-C comes as a key. As a signal it would also hit the private broker and the spare JVMs.
    Attributes keysOnly = terminal.getAttributes();
    keysOnly.setLocalFlag(Attributes.LocalFlag.ISIG, false);
    terminal.setAttributes(keysOnly);
    Runtime.getRuntime().addShutdownHook(restorer);
  }

  int width() {
    int columns = terminal.getSize().getColumns();
    return columns == 0 ? CommandContext.WIDTH : Math.max(NARROWEST, Math.min(WIDEST, columns - 1));
  }

  int height() {
    int rows = terminal.getSize().getRows();
    return rows == 0 ? USUAL_HEIGHT : rows;
  }

  /** Replaces what is shown. What does not fit scrolls off the top, so the end matters most. */
  void show(List<String> lines) {
    terminal.writer().print(style == Style.PLAIN ? "\n\n" : "\u001b[H\u001b[2J");
    terminal.writer().print(String.join("\n", lines));
    terminal.flush();
    shown = lines;
  }

  /** As {@link #show}, but a change in the last line alone, such as a bar's, is drawn in place. */
  void update(List<String> lines) {
    int last = lines.size() - 1;
    if (lines.size() != shown.size() || !lines.subList(0, last).equals(shown.subList(0, last))) {
      show(lines);
    } else if (!lines.equals(shown)) {
      int shorter = columnsOf(shown.get(last)) - columnsOf(lines.get(last));
      terminal.writer().print("\r" + lines.get(last) + " ".repeat(Math.max(0, shorter)));
      terminal.flush();
      shown = lines;
    }
  }

  static int columnsOf(String line) {
    return AttributedString.fromAnsi(line).columnLength();
  }

  /** The key that was pressed, or {@link #NO_KEY} after a moment. The end of input is Ctrl-C. */
  public int key() {
    try {
      int key = terminal.reader().read(KEY_WAIT_MS);
      if (key == ESCAPE && terminal.reader().read(KEY_WAIT_MS) != NO_KEY) {
        return restOfSequence();
      }
      return key == NonBlockingReader.EOF || key == CTRL_D ? CTRL_C : Character.toLowerCase(key);
    } catch (IOException hungUp) {
      return CTRL_C;
    }
  }

  /** A key such as Page Down sends Escape, a bracket, any digits, and a letter or a tilde. */
  private int restOfSequence() throws IOException {
    StringBuilder sequence = new StringBuilder();
    int next;
    do {
      next = terminal.reader().read(KEY_WAIT_MS);
      sequence.append((char) next);
    } while (next >= '0' && next <= ';');
    return switch (sequence.toString()) {
      case "A" -> UP;
      case "B" -> DOWN;
      case "5~" -> PAGE_UP;
      case "6~" -> PAGE_DOWN;
      default -> NO_KEY;
    };
  }

  public int awaitKey() {
    int key = key();
    while (key == NO_KEY) {
      key = key();
    }
    return key;
  }

  private void restore() {
    terminal.setAttributes(before);
    System.out.println();
  }

  @Override
  public void close() {
    Runtime.getRuntime().removeShutdownHook(restorer);
    restore();
    try {
      terminal.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
