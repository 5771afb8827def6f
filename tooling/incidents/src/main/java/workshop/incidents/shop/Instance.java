package workshop.incidents.shop;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import workshop.incidents.services.ServiceMain;
import workshop.support.Processes;
import workshop.workspace.JvmVariables;
import workshop.workspace.StateFiles;
import workshop.workspace.Wait;

/** One process of a service, which is started again after a crash, with exponential backoff. */
public final class Instance {
  private static final Wait TO_STOP = new Wait(Duration.ofSeconds(5));
  private static final Duration LONGEST_BACKOFF = Duration.ofSeconds(15);

  private final String name;
  private final Path folder;
  private final ProcessBuilder command;
  private final ServiceLog log;
  private final Customers customers;
  private final Thread keeper;
  private volatile @Nullable Process process;
  private volatile boolean wanted = true;
  private volatile boolean ready;
  private final AtomicInteger crashes = new AtomicInteger();

  Instance(
      Path folder,
      Map<String, String> settings,
      ProcessBuilder command,
      ServiceLog log,
      Customers customers) {
    this.name = String.valueOf(folder.getFileName());
    this.folder = folder;
    this.command = command;
    this.log = log;
    this.customers = customers;
    StateFiles.write(folder.resolve(ServiceMain.SETTINGS), asProperties(settings));
    keeper = Thread.ofPlatform().daemon().name(name).unstarted(this::keepRunning);
  }

  void start() {
    keeper.start();
  }

  public String name() {
    return name;
  }

  public Path folder() {
    return folder;
  }

  public int crashes() {
    return crashes.get();
  }

  public boolean isRunning() {
    Process current = process;
    return current != null && current.isAlive();
  }

  void markReady() {
    ready = true;
  }

  /** Whether its start has an outcome, good or bad. */
  boolean hasSettled() {
    return ready || crashes() > 0;
  }

  void askToStop() {
    wanted = false;
    StateFiles.delete(folder.resolve(ServiceMain.SETTINGS));
  }

  void awaitStop() {
    while (!TO_STOP.until(() -> !keeper.isAlive())) {
      Process current = process;
      if (current != null) {
        Processes.kill(current.toHandle());
      }
    }
  }

  private void keepRunning() {
    while (wanted) {
      String ending = runOnce();
      customers.leave(name);
      if (!wanted) {
        log.add(name, "--- stopped");
        return;
      }
      long seconds =
          Math.min(1L << Math.min(crashes.getAndIncrement(), 10), LONGEST_BACKOFF.toSeconds());
      log.add(name, "--- %s, and starts again in %d s".formatted(ending, seconds));
      new Wait(Duration.ofSeconds(seconds)).until(() -> !wanted);
    }
  }

  private String runOnce() {
    try {
      Process started = command.start();
      process = started;
      log.add(name, "--- started");
      started
          .inputReader(UTF_8)
          .lines()
          .filter(line -> !JvmVariables.isNotice(line))
          .forEach(line -> log.add(name, line));
      return "exited with status " + started.onExit().join().exitValue();
    } catch (IOException | UncheckedIOException e) {
      return "failed with " + e;
    }
  }

  private static String asProperties(Map<String, String> settings) {
    Properties properties = new Properties();
    properties.putAll(settings);
    StringWriter text = new StringWriter();
    try {
      properties.store(text, null);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }
}
