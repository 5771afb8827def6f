package workshop.generator;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.Optional;
import org.jline.terminal.Attributes;
import org.jline.terminal.Attributes.ControlChar;
import org.jline.terminal.Attributes.LocalFlag;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;

/** The terminal's keys, one by one and without echo. Closing it puts the terminal back. */
final class Keyboard {
  private final Terminal terminal;

  private Keyboard(Terminal terminal) {
    this.terminal = terminal;
    // Not raw mode: Ctrl-C must stay a signal.
    Attributes keyByKey = terminal.getAttributes();
    keyByKey.setLocalFlag(LocalFlag.ICANON, false);
    keyByKey.setLocalFlag(LocalFlag.ECHO, false);
    keyByKey.setControlChar(ControlChar.VMIN, 1);
    keyByKey.setControlChar(ControlChar.VTIME, 0);
    terminal.setAttributes(keyByKey);
  }

  /** Empty unless this program has a terminal to itself. */
  static Optional<Keyboard> open() {
    if (!hasConsole() || isBackgroundJob()) {
      return Optional.empty();
    }
    try {
      return Optional.of(
          new Keyboard(
              TerminalBuilder.builder()
                  .system(true)
                  .dumb(false)
                  .nativeSignals(false)
                  .graphemeCluster(false)
                  // On Windows, the terminal would otherwise take keys on its own thread.
                  .paused(true)
                  .build()));
    } catch (IOException | IllegalStateException noTerminal) {
      return Optional.empty();
    }
  }

  @SuppressWarnings(
      "SystemConsoleNull") // Where a JDK always has one, JLine then finds no terminal.
  private static boolean hasConsole() {
    return System.console() != null;
  }

  /** A job started with {@code &} is suspended as soon as it changes or reads the terminal. */
  private static boolean isBackgroundJob() {
    String pid = Long.toString(ProcessHandle.current().pid());
    try {
      Process ps = new ProcessBuilder("ps", "-o", "stat=", "-p", pid).start();
      String state = new String(ps.getInputStream().readAllBytes(), UTF_8);
      return !state.isBlank() && !state.contains("+");
    } catch (IOException noJobControl) {
      return false;
    }
  }

  boolean canRedraw() {
    return !terminal.getType().startsWith(Terminal.TYPE_DUMB);
  }

  void onSpace(Runnable action) {
    Thread listener = new Thread(() -> listen(action), "keyboard");
    listener.setDaemon(true);
    listener.start();
  }

  private void listen(Runnable action) {
    try {
      // Not the terminal's own reader: closing the terminal would then wait for one more key.
      for (int key = System.in.read(); key >= 0; key = System.in.read()) {
        if (key == ' ') {
          action.run();
        }
      }
    } catch (IOException closed) {
      // There are no more keys. The run continues without them.
    }
  }

  void close() {
    try {
      terminal.close();
    } catch (IOException gone) {
      // A terminal that has hung up needs no restoring.
    }
  }
}
