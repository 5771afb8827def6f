package workshop.cli;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.Proxy;
import java.net.URI;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import workshop.checks.course.Exercise;
import workshop.checks.harness.Examiner;
import workshop.checks.harness.ProgramLauncher;
import workshop.checks.harness.QuickVerdict;
import workshop.checks.verdict.Drilling;
import workshop.checks.verdict.Verdict;
import workshop.cluster.PrivateBroker;
import workshop.dashboard.Dashboard;
import workshop.support.Platform;
import workshop.support.Problems;
import workshop.support.Processes;
import workshop.support.Settings;
import workshop.support.SetupException;
import workshop.workspace.ClassArchive;
import workshop.workspace.Jvm;
import workshop.workspace.StateFiles;
import workshop.workspace.Wait;
import workshop.workspace.Workspace;

/** Makes the class archives, by running each kind of JVM once, and prints what went wrong. */
public final class Rehearsal {
  private static final List<ClassArchive> ARCHIVES =
      List.of(
          ClassArchive.BROKER,
          ClassArchive.TOOLS,
          ClassArchive.PROGRAM,
          ClassArchive.GENERATOR,
          Workshop.ARCHIVE);
  private static final int MINUTES_AT_MOST = 2;

  private final Workspace workspace = Workspace.current();
  private final Set<String> problems = new ConcurrentSkipListSet<>();

  private Rehearsal() {}

  /** The argument is the id of the command's process. */
  public static void main(String[] args) {
    Platform.ignoreUsersLocale();
    Processes.whenEnded(Long.parseLong(args[0]), Processes::halt);
    Rehearsal rehearsal = new Rehearsal();
    rehearsal.attempt(rehearsal::makeAll);
    rehearsal.problems.forEach(System.out::println);
    System.exit(rehearsal.problems.isEmpty() ? 0 : 1);
  }

  private void makeAll() {
    if (ARCHIVES.stream().allMatch(archive -> archive.isFresh(workspace))) {
      return;
    }
    // A JVM writes its archive on one core, so two are kept at work throughout.
    CompletableFuture<Void> brokers =
        CompletableFuture.runAsync(() -> attempt(() -> PrivateBroker.rehearse(workspace)));
    try (PrivateBroker broker = PrivateBroker.start(workspace)) {
      CompletableFuture<Void> commands =
          brokers.thenRunAsync(() -> run(broker, Workshop.ARCHIVE, OfTheCommands.class.getName()));
      run(broker, ClassArchive.TOOLS, "workshop.distribution.ToolsRehearsal");
      run(
          broker,
          ClassArchive.GENERATOR,
          "workshop.generator.GenerateTestData",
          "deserialization",
          "--count",
          "100");
      brokers.join();
      attempt(() -> Examiner.rehearse(workspace));
      commands.join();
    }
  }

  /** After a failure, the other archives are still worth having. */
  private void attempt(Runnable part) {
    try {
      part.run();
    } catch (RuntimeException e) {
      problems.add(Problems.explain(e));
    }
  }

  private void run(
      PrivateBroker broker, ClassArchive archive, String mainClass, String... arguments) {
    Consumer<Jvm> work =
        jvm -> {
          ProcessBuilder command =
              ProgramLauncher.isolate(jvm.running(mainClass, List.of(arguments)));
          command.environment().put("KAFKA_BOOTSTRAP_SERVERS", broker.bootstrapServers());
          runToItsEnd(command, mainClass);
        };
    attempt(() -> archive.refresh(workspace, work));
  }

  private void runToItsEnd(ProcessBuilder command, String mainClass) {
    Path log = workspace.build().resolve(mainClass + ".log");
    try {
      Process process = command.redirectErrorStream(true).redirectOutput(log.toFile()).start();
      process.onExit().completeOnTimeout(process, MINUTES_AT_MOST, TimeUnit.MINUTES).join();
      if (process.destroyForcibly().onExit().join().exitValue() != 0) {
        throw new SetupException(mainClass + " failed.", "Its output is in " + log);
      }
      Files.delete(log);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Loads what the commands load. It changes none of the attendee's files or progress. */
  public static final class OfTheCommands {
    private OfTheCommands() {}

    public static void main(String[] args) {
      Platform.ignoreUsersLocale();
      Workshop.commandLine().execute("--help");
      Workshop.commandLine().execute("list");
      Workshop.commandLine().execute("solution", "1");
      CommandContext context = CommandContext.open();
      check(context);
      Exercise first = context.course().exercises().get(0);
      new Pages(context).steps(first);
      OwnCluster.of(context).createTopics(first, _ -> {});
      dashboard(context);
      clusterCommands();
      System.exit(0);
    }

    /** Without the drills, which would make the first run wait for seconds. */
    private static void check(CommandContext context) {
      Pages pages = new Pages(context);
      Exercise exercise = context.course().withChecks().get(0);
      try (Examiner examiner = new Examiner(context.workspace());
          VerdictPrinter printer = new VerdictPrinter(pages)) {
        Verdict quick = QuickVerdict.of(examiner, exercise, exercise.solution());
        printer.print(new Drilling(quick, 0, 1));
        printer.print(exercise, quick, pages.output(quick));
      } catch (RuntimeException e) {
        // The other commands' classes are still worth having.
        System.err.println(Problems.explain(e));
      }
    }

    private static void dashboard(CommandContext context) {
      try (Dashboard dashboard = DashboardCommand.open(context, Optional.empty(), 0)) {
        URL picture = URI.create(dashboard.url() + "api/picture").toURL();
        new Wait(Duration.ofSeconds(5)).until(() -> textOf(picture).contains("strips"));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    private static String textOf(URL page) {
      try (InputStream body = page.openConnection(Proxy.NO_PROXY).getInputStream()) {
        return new String(body.readAllBytes(), StandardCharsets.UTF_8);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    /** The rehearsal's broker holds the port, so "up" is refused just short of starting a node. */
    private static void clusterCommands() {
      Path state = Workspace.current().scratchFolder();
      String broker = Settings.load().chosenServers().orElseThrow();
      System.setProperty("WORKSHOP_STATE", state.toString());
      System.setProperty("WORKSHOP_BROKER_PORT", broker.substring(broker.indexOf(':') + 1));
      Workshop.commandLine().execute("cluster", "up", "--brokers", "1");
      Workshop.commandLine().execute("cluster", "ps");
      StateFiles.delete(state);
    }
  }
}
