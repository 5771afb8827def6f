package workshop.checks.course;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import workshop.support.Feature;
import workshop.support.SetupException;
import workshop.support.TerminalText;
import workshop.workspace.StateFiles;

/**
 * Reads a solution's {@code needs.txt}: features of the cluster, and a schema registry, one on a
 * line.
 */
final class Needs {
  private static final Pattern LINE =
      Pattern.compile("([\\w.]+)\\s*=\\s*([1-9]\\d{0,3})\\s+for\\s+(.+?)\\.?");

  private static final String REGISTRY = "schema-registry";

  private Needs() {}

  /** The file is optional. */
  static List<Feature> listedIn(Path folder) {
    Path file = folder.resolve("needs.txt");
    return lines(file)
        .filter(line -> !line.equals(REGISTRY))
        .map(line -> parse(file, TerminalText.printable(line)))
        .toList();
  }

  static boolean registryIsListedIn(Path folder) {
    return lines(folder.resolve("needs.txt")).anyMatch(REGISTRY::equals);
  }

  private static Stream<String> lines(Path file) {
    return StateFiles.read(file)
        .replace("\uFEFF", "")
        .lines()
        .map(line -> line.replaceFirst("#.*", "").strip())
        .filter(line -> !line.isEmpty());
  }

  private static Feature parse(Path file, String line) {
    Matcher parts = LINE.matcher(line);
    if (!parts.matches()) {
      throw new SetupException(
          file + " has a line that cannot be read: " + line,
          "Write schema-registry, or a feature, its level and its purpose: group.version=1 for the consumer protocol of Kafka 4.0");
    }
    return new Feature(parts.group(1), Integer.parseInt(parts.group(2)), parts.group(3));
  }
}
