package workshop.workspace;

import java.time.Duration;
import java.util.List;
import workshop.support.Platform;

/** Starts a process that outlives this one and its terminal. */
public final class Detached {
  private static final boolean HAS_SHELL = !Platform.IS_WINDOWS;
  private static final Wait TO_EXIT = new Wait(Duration.ofSeconds(20));

  /**
   * Keeps the terminal's signals away. macOS has no setsid, and relies on the trap. The shell
   * stays, to end when the process does or at {@link #release}.
   */
  private static final List<String> SHELL =
      List.of("sh", "-c", "trap '' HUP INT QUIT TSTP; $(command -v setsid) \"$@\" & wait $!", "sh");

  private Detached() {}

  /** Redirect its output, start it, and hand the result to {@link #release} or {@link #abandon}. */
  public static ProcessBuilder from(ProcessBuilder command) {
    // On Windows, a child whose output is redirected gets a hidden console of its own.
    if (HAS_SHELL) {
      command.command().addAll(0, SHELL);
    }
    return command;
  }

  /** Leaves the process to itself. A JVM that still has a child takes 0.3 s longer to exit. */
  public static void release(Process launched) {
    if (HAS_SHELL) {
      launched.destroyForcibly().onExit().join();
    }
  }

  /** Kills a process whose start has failed, however far it has come. */
  public static void abandon(Process launched) {
    if (HAS_SHELL) {
      // Again and again, because the shell may not have started it yet.
      TO_EXIT.until(() -> {
        launched.children().forEach(ProcessHandle::destroyForcibly);
        return !launched.isAlive();
      });
    }
    launched.destroyForcibly().onExit().join();
  }
}
