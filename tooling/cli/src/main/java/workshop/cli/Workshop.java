package workshop.cli;

import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;
import workshop.cli.guide.Guide;
import workshop.labs.Programs;
import workshop.support.Platform;
import workshop.support.Problems;
import workshop.support.SetupException;
import workshop.support.TerminalText;
import workshop.workspace.ClassArchive;

@Command(
    name = "workshop",
    description = {
      "Learn Apache Kafka by writing Java.",
      "With no command: starts Kafka, and checks the current exercise on each save."
    },
    footer = "%nExit status: 0 done or passed, 1 a check failed, 2 wrong usage or set-up.",
    subcommands = {
      WatchCommand.class,
      ListCommand.class,
      CheckCommand.class,
      RunCommand.class,
      HintCommand.class,
      SolutionCommand.class,
      ResetCommand.class,
      UpdateCommand.class,
      GuideCommand.class,
      JoinCommand.class,
      LeaveCommand.class,
      ReportCommand.class,
      RoomCommand.class,
      DemoCommand.class,
      LabCommand.class,
      IncidentCommand.class,
      DashboardCommand.class,
      ClusterCommand.class,
      PostgresCommand.class,
      DoctorCommand.class,
      NewCommand.class,
      BundleCommand.class,
      BenchCommand.class,
      CompletionCommand.class
    })
public final class Workshop implements Callable<Integer> {
  static final ClassArchive ARCHIVE = new ClassArchive("cli", "workshop-cli");
  static final Programs PROGRAMS = new Programs(ARCHIVE, Workshop.class);

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  public static void main(String[] args) {
    Platform.ignoreUsersLocale();
    System.exit(commandLine().execute(args));
  }

  static CommandLine commandLine() {
    return new CommandLine(new Workshop())
        .setExpandAtFiles(false)
        .setSubcommandsCaseInsensitive(true)
        .setParameterExceptionHandler(Workshop::explainUsage)
        .setExecutionExceptionHandler((failure, command, parsed) -> {
          System.err.println(Problems.explain(failure));
          return SetupException.EXIT_STATUS;
        });
  }

  @Override
  public Integer call() throws InterruptedException {
    Guide.guide(CommandContext.open().followingTheList());
    return 0;
  }

  private static int explainUsage(ParameterException failure, String[] args) {
    CommandLine command = failure.getCommandLine();
    command.getErr().println(TerminalText.printable(String.valueOf(failure.getMessage())));
    UnmatchedArgumentException.printSuggestions(failure, command.getErr());
    command.getErr().println("See: ./" + command.getCommandSpec().qualifiedName() + " --help");
    return SetupException.EXIT_STATUS;
  }
}
