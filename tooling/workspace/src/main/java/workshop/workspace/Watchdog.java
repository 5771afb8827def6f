package workshop.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import workshop.support.Processes;
import workshop.support.SetupException;

/**
 * A JVM that outlives this one to clean up after it. It is told what to clean up through a pipe,
 * and starts work when it has read all of that, which it has even if this JVM is killed.
 */
public final class Watchdog {
  private static final String NOTE = "note ";
  private static final Wait TO_STOP = new Wait(Duration.ofSeconds(10));

  private final Process process;
  private final PrintStream pipe;

  /** The command's main method must call {@link #run}. */
  public Watchdog(ProcessBuilder command) {
    try {
      process = command.redirectError(Redirect.INHERIT).start();
      if (process.getInputStream().read() < 0) {
        throw new SetupException(
            "The process that cleans up did not start.", "Run: ./workshop doctor");
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    pipe = new PrintStream(process.getOutputStream(), true, UTF_8);
  }

  public boolean isAlive() {
    return process.isAlive();
  }

  /** Starts a process that is stopped before the clean-up. */
  public Process start(ProcessBuilder command) throws IOException {
    Process started = command.start();
    pipe.println(started.pid());
    return started;
  }

  /** Hands one line to the clean-up. */
  public void note(String line) {
    pipe.println(NOTE + line);
  }

  /** Starts the clean-up, and waits for it. True if it succeeded. */
  public boolean cleanUp() {
    pipe.close();
    return process.onExit().join().exitValue() == 0;
  }

  /** In the watchdog's own JVM. The clean-up is given the notes. */
  public static void run(Consumer<List<String>> cleanUp) {
    Runnable work =
        () -> {
          try {
            cleanUp.accept(readNotesAndStopProcesses());
            // Otherwise the status after Ctrl-C would be that of the signal.
            Runtime.getRuntime().halt(0);
          } catch (RuntimeException e) {
            System.err.println(e.getMessage());
            Runtime.getRuntime().halt(SetupException.EXIT_STATUS);
          }
        };
    // In a hook, because the terminal's Ctrl-C and hang-up reach this process too.
    Runtime.getRuntime().addShutdownHook(new Thread(work));
    System.out.println();
  }

  private static List<String> readNotesAndStopProcesses() {
    List<String> notes = new ArrayList<>();
    List<ProcessHandle> started = new ArrayList<>();
    // Blocking is safe, as the clean-up, which may load a native library, starts only after it.
    new BufferedReader(new InputStreamReader(System.in, UTF_8))
        .lines()
        .forEach(line -> {
          if (line.startsWith(NOTE)) {
            notes.add(line.substring(NOTE.length()));
          } else {
            // A handle is taken immediately, so a reused id is never signalled.
            ProcessHandle.of(Long.parseLong(line)).ifPresent(started::add);
          }
        });
    started.forEach(ProcessHandle::destroy);
    TO_STOP.until(() -> started.stream().allMatch(Processes::hasEnded));
    started.forEach(Processes::kill);
    return notes;
  }
}
