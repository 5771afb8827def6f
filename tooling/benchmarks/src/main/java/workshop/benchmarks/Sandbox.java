package workshop.benchmarks;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import workshop.checks.harness.ProgramLauncher;
import workshop.cluster.Clusters;
import workshop.support.SetupException;
import workshop.support.TerminalText;
import workshop.workspace.FreePorts;
import workshop.workspace.Jvm;
import workshop.workspace.SourceTree;
import workshop.workspace.StateFiles;
import workshop.workspace.Watchdog;
import workshop.workspace.Workspace;

/**
 * A state folder and ports for one benchmark, away from the attendee's cluster and progress. A
 * {@link Watchdog} removes its processes, its cluster and its files, however the benchmark ends.
 */
final class Sandbox implements AutoCloseable {
  private static final int MINUTES_AT_MOST = 5;

  private final Workspace workspace;
  private final int brokerPort = FreePorts.range();
  private final Watchdog watchdog;

  Sandbox(Workspace attendee) throws IOException {
    workspace = attendee.withState(Files.createDirectories(attendee.scratchFolder()));
    watchdog =
        new Watchdog(
            new Jvm(workspace, "workshop-benchmarks")
                .quickStart()
                .running(Sandbox.class.getName(), List.of(workspace.state().toString())));
    Runtime.getRuntime().addShutdownHook(new Thread(this::close));
  }

  /** The watchdog. Its argument is the sandbox's state folder. */
  public static void main(String[] args) {
    Workspace sandbox = Workspace.current().withState(Path.of(args[0]));
    Watchdog.run(notes -> {
      // Nodes are found by their folders, so the port plays no part.
      new Clusters(sandbox, FreePorts.range()).downLocal(true);
      StateFiles.delete(sandbox.state());
    });
  }

  /** The checkout, with this sandbox as its state folder. */
  Workspace workspace() {
    return workspace;
  }

  /** The clusters that {@link #launcher} commands start and use. */
  Clusters clusters() {
    return new Clusters(workspace, brokerPort);
  }

  Path newFolder() throws IOException {
    return Files.createTempDirectory(workspace.state(), "run");
  }

  /** A copy of the checkout, for a benchmark that changes the exercises. */
  Path copyOfCheckout() throws IOException {
    Path root = newFolder();
    SourceTree.copy(workspace.root(), root);
    return root;
  }

  /** The same, built and with its class archives, so that nothing measured waits for either. */
  Path preparedCopy() throws IOException, InterruptedException {
    Path root = copyOfCheckout();
    run(launcher(root.resolve("workshop").toString(), "check", "1", "--solution"));
    return root;
  }

  /** One of the scripts that a user types, such as {@code workshop}, confined to this sandbox. */
  ProcessBuilder launcher(String script, String... arguments) {
    List<String> words = new ArrayList<>(List.of(workspace.root().resolve(script).toString()));
    words.addAll(List.of(arguments));
    ProcessBuilder command = ProgramLauncher.isolate(new ProcessBuilder(words));
    command.environment().put("WORKSHOP_STATE", workspace.state().toString());
    command.environment().put("WORKSHOP_BROKER_PORT", Integer.toString(brokerPort));
    return command;
  }

  /** Starts a process that ends with this sandbox at the latest. */
  synchronized Process start(ProcessBuilder command) throws IOException {
    if (!watchdog.isAlive()) {
      throw new SetupException("The benchmark was stopped.", "Run it again: ./workshop bench");
    }
    return watchdog.start(command);
  }

  /** Runs a command to its end, and returns all that it printed. Throws unless it exits with 0. */
  String run(ProcessBuilder command) throws IOException, InterruptedException {
    Path output = Files.createTempFile(workspace.state(), "output", ".txt");
    Process process = start(command.redirectErrorStream(true).redirectOutput(output.toFile()));
    process.getOutputStream().close();
    if (!process.waitFor(MINUTES_AT_MOST, TimeUnit.MINUTES) || process.exitValue() != 0) {
      throw failure(command.command().get(0), output);
    }
    return StateFiles.read(output);
  }

  /** The memory that these processes hold between them, as {@code ps} reports it. */
  double residentMegabytes(List<Long> pids) throws IOException {
    List<Double> each = megabytesOfLiving(pids);
    if (each.size() != pids.size()) {
      throw new IllegalStateException("One of these processes has ended: " + pids);
    }
    return each.stream().mapToDouble(Double::doubleValue).sum();
  }

  static List<Double> megabytesOfLiving(List<Long> pids) throws IOException {
    String list = pids.stream().map(String::valueOf).collect(Collectors.joining(","));
    try (BufferedReader ps =
        new ProcessBuilder("ps", "-o", "rss=", "-p", list).start().inputReader()) {
      return ps.lines().map(kibibytes -> Long.parseLong(kibibytes.strip()) * 1024 / 1e6).toList();
    }
  }

  /** The most that {@code ps} reports for a process until it exits, which it must do with 0. */
  double peakMegabytes(Process process) throws IOException, InterruptedException {
    double peak = 0;
    while (!process.waitFor(100, TimeUnit.MILLISECONDS)) {
      peak = megabytesOfLiving(List.of(process.pid())).stream().reduce(peak, Math::max);
    }
    if (process.exitValue() != 0) {
      throw new IllegalStateException("The process ended with status " + process.exitValue());
    }
    return peak;
  }

  /** Quotes the end of a log, which is about to be deleted with the sandbox. */
  static SetupException failure(String what, Path log) {
    List<String> lines = StateFiles.read(log).lines().map(TerminalText::printable).toList();
    List<String> last = lines.subList(Math.max(0, lines.size() - 10), lines.size());
    return new SetupException(
        what + " failed or took too long:\n" + String.join("\n", last),
        "Check this machine with ./workshop doctor, and try again.");
  }

  @Override
  public synchronized void close() {
    watchdog.cleanUp();
  }
}
