package workshop.cli;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.Proxy;
import java.net.URI;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import workshop.checks.course.Exercise;
import workshop.checks.harness.Examiner;
import workshop.checks.harness.ProgramLauncher;
import workshop.checks.harness.QuickVerdict;
import workshop.checks.verdict.Drilling;
import workshop.checks.verdict.Verdict;
import workshop.cluster.PrivateBroker;
import workshop.dashboard.Dashboard;
import workshop.support.Settings;
import workshop.workspace.ClassArchive;
import workshop.workspace.StateFiles;
import workshop.workspace.Wait;
import workshop.workspace.Workspace;

/** Makes the class archives after a build, by running each kind of JVM once. */
public final class Rehearsal {
  private static final int MINUTES_AT_MOST = 2;

  private final Workspace workspace;
  private final PrivateBroker broker;

  private Rehearsal(Workspace workspace, PrivateBroker broker) {
    this.workspace = workspace;
    this.broker = broker;
  }

  public static void main(String[] args) {
    Workspace workspace = Workspace.current();
    if (List.of(ClassArchive.values()).stream().allMatch(archive -> archive.isFresh(workspace))) {
      return;
    }
    System.err.println("Preparing quick starts. This is done once.");
    try {
      PrivateBroker.rehearse(workspace);
      CompletableFuture<Void> checks =
          CompletableFuture.runAsync(() -> Examiner.rehearse(workspace));
      try (PrivateBroker broker = PrivateBroker.start(workspace)) {
        Rehearsal on = new Rehearsal(workspace, broker);
        CompletableFuture<Void> commands =
            checks.thenRunAsync(() -> on.run(ClassArchive.CLI, OfTheCommands.class.getName()));
        on.run(ClassArchive.TOOLS, "workshop.distribution.ToolsRehearsal");
        on.run(
            ClassArchive.GENERATOR,
            "workshop.generator.GenerateTestData",
            "deserialization",
            "--count",
            "100");
        commands.join();
      }
    } catch (RuntimeException e) {
      // Without archives everything is only slower, and doctor must still be able to run.
      System.err.println(Problems.explain(e));
    }
  }

  private void run(ClassArchive archive, String mainClass, String... arguments) {
    archive.refresh(
        workspace,
        jvm -> {
          try {
            ProcessBuilder command =
                ProgramLauncher.isolate(jvm.running(mainClass, List.of(arguments)));
            command.environment().put("KAFKA_BOOTSTRAP_SERVERS", broker.bootstrapServers());
            Process process =
                command.redirectErrorStream(true).redirectOutput(Redirect.DISCARD).start();
            process.onExit().completeOnTimeout(process, MINUTES_AT_MOST, TimeUnit.MINUTES).join();
            process.destroyForcibly();
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }

  /** Loads what the commands load. It changes none of the attendee's files or progress. */
  public static final class OfTheCommands {
    private OfTheCommands() {}

    public static void main(String[] args) {
      Workshop.commandLine().execute("--help");
      Workshop.commandLine().execute("list");
      Workshop.commandLine().execute("solution", "1");
      CommandContext context = CommandContext.open();
      check(context);
      Exercise first = context.course().exercises().get(0);
      new Pages(context).steps(first);
      OwnCluster.of(context).createTopics(first);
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
      try (Dashboard dashboard = DashboardCommand.open(context, 0)) {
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
