package workshop.checks.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import workshop.agent.Protocol;
import workshop.agent.Protocol.Activity;
import workshop.agent.Protocol.Command;
import workshop.agent.Protocol.Event;
import workshop.support.Processes;
import workshop.workspace.JvmVariables;

/** A JVM with the agent in it: the harness's end of the protocol. */
final class Child implements AutoCloseable {
  static final int MAX_PRINTED_MEGABYTES = 2;

  final Output output = new Output();
  final Clients clients = new Clients();

  private final Process process;
  private final PrintStream commands;
  private final Thread reader = new Thread(this::read, "program-output");
  private final AtomicReference<@Nullable List<ThreadAt>> threads = new AtomicReference<>();
  private volatile boolean ready;
  private volatile boolean flooded;

  // Only the reader's thread uses these.
  private String unfinishedLine = "";
  private long printed;

  Child(ProcessBuilder command) {
    try {
      process = command.redirectErrorStream(true).start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    commands = new PrintStream(process.getOutputStream(), true, UTF_8);
    reader.setDaemon(true);
    reader.start();
  }

  /** A child that has ended ignores it. */
  void tell(Command command, List<String> fields) {
    List<String> line = new ArrayList<>(List.of(command.name()));
    line.addAll(fields);
    commands.print(String.join(Protocol.SEPARATOR, line) + "\n");
  }

  boolean isReady() {
    return ready;
  }

  boolean hasFlooded() {
    return flooded;
  }

  /** Whether it has exited and all that it printed has been read. */
  boolean hasEnded() {
    return !process.isAlive() && !reader.isAlive();
  }

  int status() {
    return process.exitValue();
  }

  /** Asks what the threads are doing. All that was printed before the answer is read before it. */
  void look() {
    threads.set(null);
    tell(Command.LOOK, List.of());
  }

  /** The answer to {@link #look}, once it has come. */
  @Nullable List<ThreadAt> threads() {
    return threads.get();
  }

  /** Lets a child that has not been given a program exit in the ordinary way. */
  void dismiss() {
    commands.close();
    process.onExit().join();
  }

  /** As kill -9, of the JVM and of all that it started. What it had printed is still read. */
  @Override
  public void close() {
    Processes.kill(process.toHandle());
    process.onExit().join();
    commands.close();
  }

  private void read() {
    // Not readLine: a line that never ends must not fill this JVM's memory.
    StringBuilder line = new StringBuilder();
    char[] buffer = new char[8192];
    try (Reader stream = new InputStreamReader(process.getInputStream(), UTF_8)) {
      for (int count = stream.read(buffer); count >= 0; count = stream.read(buffer)) {
        for (int i = 0; i < count; i++) {
          if (buffer[i] == '\n') {
            accept(line.toString());
            line.setLength(0);
          } else if (buffer[i] != '\r') {
            line.append(buffer[i]);
          }
        }
        if (printed + line.length() > MAX_PRINTED_MEGABYTES << 20) {
          flooded = true;
          close();
          return;
        }
      }
    } catch (IOException closed) {
      // The process is gone, which is the end of its output too.
    }
    if (!unfinishedLine.isEmpty() || !line.isEmpty()) {
      output.add(unfinishedLine + line);
    }
  }

  private void accept(String line) {
    if (!ready && JvmVariables.isNotice(line)) {
      return;
    }
    int mark = line.indexOf(Protocol.EVENT_MARK);
    if (mark < 0) {
      printed += line.length() + 1;
      output.add(unfinishedLine + line);
      unfinishedLine = "";
      return;
    }
    printed += mark;
    unfinishedLine += line.substring(0, mark);
    List<String> all =
        Arrays.asList(
            line.substring(mark + Protocol.EVENT_MARK.length()).split(Protocol.SEPARATOR, -1));
    List<String> fields = all.subList(1, all.size());
    Event event = Event.valueOf(all.get(0));
    switch (event) {
      case READY -> ready = true;
      case THREADS -> threads.set(parseThreads(fields));
      default -> clients.record(event, fields);
    }
  }

  private static List<ThreadAt> parseThreads(List<String> fields) {
    List<ThreadAt> found = new ArrayList<>();
    for (int i = 0; i < fields.size(); i += 4) {
      Activity activity = Activity.valueOf(fields.get(i));
      Duration cpu = Duration.ofNanos(Long.parseLong(fields.get(i + 3)));
      found.add(new ThreadAt(activity, fields.get(i + 1), fields.get(i + 2), cpu));
    }
    return found;
  }
}
