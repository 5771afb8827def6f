package workshop.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import workshop.checks.course.Exercise;
import workshop.checks.course.Sources;
import workshop.checks.harness.Examiner;
import workshop.checks.harness.ProgramLauncher;
import workshop.checks.verdict.VerdictText;
import workshop.cluster.RegistryServer;
import workshop.support.ClientJars;
import workshop.support.Processes;
import workshop.support.RegistryConnection;
import workshop.workspace.JvmVariables;
import workshop.workspace.StateFiles;
import workshop.workspace.maven.Fetching;

/** An exercise's program on the attendee's cluster, printing straight to their terminal. */
public final class ProgramRun implements AutoCloseable {
  private static final int SECONDS_TO_STOP = 10;

  private final Process process;
  private final Path classes;
  private final Optional<RegistryServer> registry;

  private ProgramRun(Process process, Path classes, Optional<RegistryServer> registry) {
    this.registry = registry;
    this.process = process;
    this.classes = classes;
  }

  /**
   * Empty if it does not compile, in which case the errors have been printed.
   *
   * @param keyboard whether standard input goes to the program
   */
  public static Optional<ProgramRun> start(
      CommandContext context,
      Exercise exercise,
      Sources sources,
      List<String> arguments,
      boolean keyboard) {
    // First, as it names a full disk, which may be why no broker answers.
    Path classes = context.workspace().scratchFolder();
    OwnCluster cluster = OwnCluster.of(context);
    cluster.requireFeatures(exercise);
    cluster.createTopics(exercise, topic -> OwnCluster.report(topic).forEach(System.err::println));
    try (ProgramLauncher launcher = new ProgramLauncher(context.workspace(), exercise, classes)) {
      List<String> errors = launcher.compile(sources, Fetching.ON_STANDARD_ERROR);
      if (!errors.isEmpty()) {
        CommandContext.print(
            new VerdictText(context.style(), CommandContext.WIDTH)
                .lines(Examiner.doesNotCompile(errors)));
        StateFiles.delete(classes);
        return Optional.empty();
      }
      List<String> all = new ArrayList<>();
      all.add(Long.toString(ProcessHandle.current().pid()));
      all.add(Boolean.toString(!keyboard));
      all.add(exercise.mainClass());
      all.addAll(arguments);
      ProcessBuilder command =
          launcher
              .jvm()
              .options(JvmVariables.programHeap())
              .alsoOnClassPath(ClientJars.ofThisProcess())
              .running("workshop.agent.ChildMain", all)
              .inheritIO();
      command.redirectInput(keyboard ? Redirect.INHERIT : Redirect.PIPE);
      // Last, so that nothing but the start can fail while it is open.
      Optional<RegistryServer> registry = cluster.openRegistry(exercise);
      registry.ifPresent(server ->
          command.environment().put(RegistryConnection.PORT_VARIABLE, "" + server.port()));
      return Optional.of(new ProgramRun(command.start(), classes, registry));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Process process() {
    return process;
  }

  /** Asks the program to stop, and kills it if it will not. */
  @Override
  public synchronized void close() {
    try {
      // To ChildMain, a line is Ctrl-C. A PrintStream ignores that there may be no pipe, or no
      // reader.
      new PrintStream(process.getOutputStream(), true, UTF_8).println();
      if (process.supportsNormalTermination()) {
        process.toHandle().destroy();
      }
      if (!process.waitFor(SECONDS_TO_STOP, TimeUnit.SECONDS)) {
        System.err.println(
            "The program ignored Ctrl-C for " + SECONDS_TO_STOP + " s, and was killed.");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      Processes.kill(process.toHandle());
      registry.ifPresent(RegistryServer::close);
      StateFiles.delete(classes);
    }
  }
}
