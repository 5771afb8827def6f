package workshop.support;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** How the workshop's processes end together. An exercise has no use for this. */
public final class Processes {
  private static final Duration POLL_INTERVAL = Duration.ofMillis(50);

  private Processes() {}

  /**
   * Runs the action on a daemon thread when that process has ended, however it ends. {@link
   * ProcessHandle#onExit} would take up to five seconds to notice, and never notices a zombie.
   */
  public static void whenEnded(long pid, Runnable action) {
    // A handle knows when its process began, so it is not misled if the id is reused.
    Optional<ProcessHandle> process = ProcessHandle.of(pid);
    when(() -> process.map(Processes::hasEnded).orElse(true), action);
  }

  /**
   * The same for any condition. Use it in place of a blocking read of standard input, which on
   * Windows can hang the loading of a native library, and anywhere delays the JVM's exit.
   */
  public static void when(BooleanSupplier condition, Runnable action) {
    Runnable poll =
        () -> {
          while (!condition.getAsBoolean()) {
            LockSupport.parkNanos(POLL_INTERVAL.toNanos());
          }
          action.run();
        };
    Thread thread = new Thread(poll, "workshop-lifetime");
    thread.setDaemon(true);
    thread.start();
  }

  /** True for a zombie too, which Java counts as alive. In a container, it may never be reaped. */
  public static boolean hasEnded(ProcessHandle process) {
    return !process.isAlive() || (!Platform.IS_WINDOWS && isZombie(process.pid()));
  }

  private static boolean isZombie(long pid) {
    try {
      // The format is "PID (NAME) STATE ...", and the name may hold anything.
      String status = Files.readString(Path.of("/proc/" + pid + "/stat"), ISO_8859_1);
      return status.startsWith(") Z", status.lastIndexOf(')'));
    } catch (IOException goneOrNotLinux) {
      return false;
    }
  }

  /** As kill -9, of a process and all that it has started. It does not wait for them to end. */
  public static void kill(ProcessHandle process) {
    // Listed first, because an orphan is no longer a descendant.
    List<ProcessHandle> descendants =
        process.isAlive() ? process.descendants().toList() : List.of();
    process.destroyForcibly();
    descendants.forEach(ProcessHandle::destroyForcibly);
  }

  /** The same for this JVM, whose shutdown hooks do not run. */
  public static void halt() {
    killDescendants();
    Runtime.getRuntime().halt(1);
  }

  /** Kills all that this JVM has started. */
  public static void killDescendants() {
    ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
  }
}
