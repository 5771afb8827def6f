package workshop.distribution;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import workshop.distribution.Tool.Trait;
import workshop.support.Platform;
import workshop.support.SetupException;
import workshop.support.ShellWords;
import workshop.workspace.ActiveIncident;
import workshop.workspace.Workspace;

/**
 * Runs one of Kafka's own tools in this JVM, so that standard input, Ctrl-C and the exit status are
 * the tool's.
 */
public final class KafkaExec {
  private static final String LOG_LEVEL = "WORKSHOP_TOOL_LOG";
  private static final List<String> LOG_LEVELS = List.of("error", "warn", "info", "debug", "trace");
  private static final String SIMPLE_LOG = "org.apache.logging.log4j.simplelog.";
  private static final List<String> HELP = List.of("help", "h", "version");

  /** These log a failed login, a refusal or a missing truststore, which is also thrown. */
  private static final List<String> QUIET_LOGGERS =
      List.of(
          "org.apache.kafka.clients.admin.internals.AdminMetadataManager",
          "org.apache.kafka.clients.Metadata",
          "org.apache.kafka.clients.NetworkClient",
          "org.apache.kafka.clients.producer.internals.Sender",
          "org.apache.kafka.common.security.ssl.DefaultSslEngineFactory");

  private static final String NO_CHECKS = "--no-checks";
  private static final String USAGE =
      """
      Usage: ./kafka-exec.sh "TOOL [ARGUMENT...]"
         or: ./kafka-exec.sh TOOL [ARGUMENT...]

      Runs one of Kafka's own tools. With no --bootstrap-server, it uses the workshop's cluster.

        ./kafka-exec.sh "kafka-topics --list"
        ./kafka-exec.sh "kafka-console-consumer --topic test-topic --from-beginning"
        ./kafka-exec.sh "kafka-consumer-groups --help"

      With --no-checks before TOOL, a failed connection or login gets Kafka's own message.
      Tools:
      """;

  private KafkaExec() {}

  public static void main(String[] args) throws ReflectiveOperationException {
    Platform.ignoreUsersLocale();
    try {
      run(ActiveIncident.in(Workspace.current()), args);
    } catch (SetupException e) {
      exit(e);
    } catch (InvocationTargetException e) {
      if (e.getCause() instanceof SetupException problem) {
        exit(problem);
      }
      Objects.requireNonNullElse(e.getCause(), e).printStackTrace(System.err);
      System.exit(1);
    }
  }

  private static void exit(SetupException problem) {
    System.err.println(problem.getMessage());
    System.exit(SetupException.EXIT_STATUS);
  }

  static void run(Optional<ActiveIncident> incident, String... args)
      throws ReflectiveOperationException {
    List<String> words = new ArrayList<>(List.of(args));
    boolean checks = words.isEmpty() || !words.getFirst().equals(NO_CHECKS);
    if (!checks) {
      words.removeFirst();
    }
    if (!words.isEmpty()) {
      words.addAll(0, ShellWords.split(words.remove(0), Platform.IS_WINDOWS));
    }
    if (words.isEmpty() || List.of("--help", "-h").contains(words.get(0))) {
      System.out.print(USAGE);
      Toolbox.ALL.forEach(tool -> System.out.println("  " + tool.name()));
      return;
    }
    OlderSpellings.refuseIn(words);
    Tool tool = Toolbox.find(words.remove(0));
    Arguments arguments = new Arguments(words);
    if (needsCluster(tool, arguments)) {
      incident.ifPresent(active -> Destination.turnTo(active, tool, arguments));
    }
    setUpLogging(tool, () -> Destination.isOwnCluster(tool, arguments));
    try {
      tool.run(
          needsCluster(tool, arguments)
              ? Destination.reach(tool, arguments, checks).words()
              : words);
    } catch (IOException e) {
      throw new SetupException(
          "A temporary file cannot be written: " + e,
          "Make room in " + System.getProperty("java.io.tmpdir") + " and try again.");
    }
  }

  private static boolean needsCluster(Tool tool, Arguments arguments) {
    boolean showsUsage =
        arguments.has(HELP) || (arguments.words().isEmpty() && !tool.has(Trait.NEEDS_NO_ARGUMENTS));
    boolean positional = tool.has(Trait.HAS_POSITIONAL_FORM) && !arguments.hasAnyOption();
    return !tool.has(Trait.OFFLINE) && !showsUsage && !positional;
  }

  private static void setUpLogging(Tool tool, BooleanSupplier isOwnCluster) {
    Optional<String> level = chosenLogLevel();
    // Log4j's full implementation takes longer to start than most tools take to do their work.
    System.setProperty("log4j.provider", "org.apache.logging.log4j.simple.internal.SimpleProvider");
    // At "warn", a client logs a line for each retry while a broker is away.
    System.setProperty(SIMPLE_LOG + "level", level.orElse("error"));
    if (level.isEmpty()) {
      QUIET_LOGGERS.forEach(logger -> System.setProperty(SIMPLE_LOG + logger + ".level", "off"));
      System.setErr(BriefErrors.onto(System.err, isOwnCluster));
      if (tool.has(Trait.TRACES_ON_STDOUT)) {
        System.setOut(BriefErrors.onto(System.out, isOwnCluster));
      }
    }
  }

  private static Optional<String> chosenLogLevel() {
    Optional<String> level =
        Optional.ofNullable(System.getenv(LOG_LEVEL))
            .map(name -> name.strip().toLowerCase(Locale.ROOT))
            .filter(name -> !name.isEmpty());
    if (level.isPresent() && !LOG_LEVELS.contains(level.get())) {
      throw new SetupException(
          LOG_LEVEL + " is not a log level.", "Set it to one of " + LOG_LEVELS + ", or unset it.");
    }
    return level;
  }
}
