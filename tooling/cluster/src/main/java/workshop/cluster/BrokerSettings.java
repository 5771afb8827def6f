package workshop.cluster;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import workshop.support.SetupException;
import workshop.support.TerminalText;
import workshop.workspace.Workspace;

/** The workshop's broker tuning: {@code kafka.env}, and the overlay for the number of brokers. */
public final class BrokerSettings {
  private static final String PREFIX = "KAFKA_";
  private static final Pattern ASSIGNMENT = Pattern.compile("(KAFKA_[A-Z0-9_]+)\\s*=\\s*(.*)");
  private static final Pattern QUOTED = Pattern.compile("([\"'])(.*?)\\1(\\s+#.*)?");

  private BrokerSettings() {}

  /** The settings as the {@code KAFKA_*} variables that the apache/kafka image takes. */
  public static Map<String, String> environment(Workspace workspace, int brokers) {
    Map<String, String> variables = read(workspace, "kafka.env");
    variables.putAll(read(workspace, brokers == 1 ? "one-broker.env" : "three-brokers.env"));
    return variables;
  }

  /** The settings for a broker on this machine, under their names in {@code server.properties}. */
  public static Map<String, String> properties(Workspace workspace, int brokers) {
    Map<String, String> variables = environment(workspace, brokers);
    if (WindowsFiles.under(workspace).isPresent()) {
      variables.putAll(read(workspace, "windows.env"));
    }
    Map<String, String> properties = new LinkedHashMap<>();
    variables.forEach((variable, value) -> properties.put(propertyName(variable), value));
    return properties;
  }

  /** The image's rule: one underscore is a dot, two are an underscore, three are a dash. */
  static String propertyName(String variable) {
    String dotted = variable.substring(PREFIX.length()).toLowerCase(Locale.ROOT).replace('_', '.');
    return dotted.replace("...", "-").replace("..", "_");
  }

  /** Reads variables as Compose reads an {@code env_file}, but without {@code $} substitution. */
  static Map<String, String> parse(String text, Path source) {
    Map<String, String> variables = new LinkedHashMap<>();
    for (String line : text.replace("\uFEFF", "").lines().map(String::strip).toList()) {
      Matcher assignment = ASSIGNMENT.matcher(line);
      if (assignment.matches()) {
        variables.put(assignment.group(1), valueOf(assignment.group(2)));
      } else if (!line.isEmpty() && !line.startsWith("#")) {
        // Only the name is shown: a value may be a password.
        throw new SetupException(
            "%s has a line that is not a setting: %s"
                .formatted(source, TerminalText.printable(line.split("=", 2)[0])),
            "Write it like KAFKA_NUM_PARTITIONS=3, or start it with # to make it a comment.");
      }
    }
    return variables;
  }

  private static String valueOf(String written) {
    Matcher quoted = QUOTED.matcher(written);
    return quoted.matches() ? quoted.group(2) : written.replaceFirst("\\s+#.*", "");
  }

  private static Map<String, String> read(Workspace workspace, String name) {
    Path file = workspace.root().resolve("tooling/cluster").resolve(name);
    try {
      return parse(Files.readString(file), file);
    } catch (IOException e) {
      throw new SetupException(
          file + " cannot be read (" + e.getClass().getSimpleName() + ").",
          "Restore it from the workshop's repository, and save it as UTF-8.");
    }
  }
}
