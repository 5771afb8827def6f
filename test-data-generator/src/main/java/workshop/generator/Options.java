package workshop.generator;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import workshop.support.Settings;
import workshop.support.SetupException;
import workshop.support.TerminalText;

/** The generator's command line. */
@Command(
    name = "./generate-test-data.sh",
    description = "Fills a topic with test data, and creates the topic if it is missing.",
    sortOptions = false,
    sortSynopsis = false)
final class Options {
  private static final String SEE_HELP = "See: ./generate-test-data.sh --help";

  @Parameters(paramLabel = "SCENARIO", arity = "0..1", description = "One of those below.")
  private String scenario = "";

  @Option(
      names = "--count",
      paramLabel = "N",
      description =
          "Send N records, at full speed unless --rate is given. Without it, send until Ctrl-C.")
  private @Nullable String count;

  @Option(names = "--rate", paramLabel = "N", description = "Send N records a second.")
  private @Nullable String rate;

  @Option(names = "--seed", paramLabel = "N", description = "The same seed gives the same records.")
  private @Nullable String seed;

  @Option(names = "--topic", paramLabel = "T", description = "Another topic than the scenario's.")
  private @Nullable String topic;

  @Option(
      names = "--bootstrap-server",
      paramLabel = "S",
      description = "Another cluster than the workshop's, as host:port.")
  private @Nullable String servers;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  private boolean help;

  static Options parse(String... args) {
    Options options = new Options();
    try {
      new CommandLine(options).setExpandAtFiles(false).parseArgs(args);
    } catch (ParameterException e) {
      throw new SetupException(TerminalText.printable(String.valueOf(e.getMessage())), SEE_HELP);
    }
    return options;
  }

  boolean wantsHelp() {
    return help;
  }

  static String usage() {
    StringBuilder usage =
        new StringBuilder(
            new CommandLine(new Options()).getUsageMessage(CommandLine.Help.Ansi.OFF));
    usage.append("%nScenarios:%n".formatted());
    for (Scenario scenario : Scenario.ALL) {
      usage.append("  %-43s%s%n".formatted(scenario.name(), scenario.summary()));
    }
    return usage.toString();
  }

  Scenario scenario() {
    return Scenario.named(scenario);
  }

  OptionalLong count() {
    return wholeNumber(
        "--count", count, number -> number > 0, "a whole number from 1, such as 100");
  }

  Seed seed() {
    return Seed.of(wholeNumber("--seed", seed, number -> true, "a whole number, such as 42"));
  }

  Pace pace() {
    if (rate == null) {
      return count == null ? Pace.defaultRateAfter(scenario().burst()) : Pace.fullSpeed();
    }
    if (!rate.strip().matches("[0-9]{0,12}\\.?[0-9]{1,6}") || Double.parseDouble(rate) == 0) {
      throw wrong("--rate", rate, "a number above 0, such as 10 or 0.5");
    }
    return Pace.steady(Double.parseDouble(rate), count == null);
  }

  /** The workshop's settings, where --topic and --bootstrap-server override their variables. */
  Settings settings() {
    if (topic != null && !topic.strip().matches("[a-zA-Z0-9._-]{1,249}")) {
      throw wrong("--topic", topic, "up to 249 ASCII letters, digits, '.', '_' and '-'");
    }
    if (servers != null && !servers.strip().matches("[^,]+:[0-9]+( *,[^,]+:[0-9]+)*")) {
      throw wrong("--bootstrap-server", servers, "host:port, such as localhost:9092");
    }
    Map<String, String> given = new HashMap<>();
    Optional.ofNullable(topic).ifPresent(name -> given.put("WORKSHOP_TOPIC", name));
    Optional.ofNullable(servers).ifPresent(list -> given.put("KAFKA_BOOTSTRAP_SERVERS", list));
    return Settings.overriding(given);
  }

  private static OptionalLong wholeNumber(
      String option, @Nullable String text, LongPredicate allowed, String expected) {
    if (text == null) {
      return OptionalLong.empty();
    }
    try {
      long number = Long.parseLong(text.strip());
      if (allowed.test(number)) {
        return OptionalLong.of(number);
      }
      throw wrong(option, text, expected);
    } catch (NumberFormatException e) {
      throw wrong(option, text, expected);
    }
  }

  private static SetupException wrong(String option, String value, String expected) {
    return new SetupException(
        option + " is \"" + TerminalText.printable(value) + "\".", "Give it " + expected + ".");
  }
}
