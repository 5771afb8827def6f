package workshop.workspace;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import workshop.support.SetupException;
import workshop.support.TerminalText;
import workshop.support.TopicSpec;

/**
 * The topics in the {@code topics.txt} files of the solutions and the generator. A line defines a
 * topic, as in {@code users 3 cleanup.policy=compact}, or only names one that another file defines.
 *
 * @param root the workshop's folder
 */
public record CourseTopics(Path root) {
  private static final String FILE = "topics.txt";

  private record Line(Path file, List<String> words) {
    String name() {
      return words.get(0);
    }

    TopicSpec definition() {
      if (!name().matches("[\\w.-]{1,200}") || !words.get(1).matches("[1-9]\\d{0,3}")) {
        throw unreadable();
      }
      Map<String, String> config = new LinkedHashMap<>();
      for (String setting : words.subList(2, words.size())) {
        String[] parts = setting.split("=", 2);
        if (parts.length < 2) {
          throw unreadable();
        }
        config.put(parts[0], parts[1]);
      }
      return new TopicSpec(name(), Integer.parseInt(words.get(1)), config);
    }

    private SetupException unreadable() {
      return new SetupException(
          file
              + " has a line that cannot be read: "
              + TerminalText.printable(String.join(" ", words)),
          "Write a name, 1 to 9999 partitions, and any settings: users 3 cleanup.policy=compact");
    }
  }

  /** The topics that the file in this folder lists, in its order. The file is optional. */
  public List<TopicSpec> listedIn(Path folder) {
    return linesIn(folder).stream().map(line -> named(line.name())).toList();
  }

  public TopicSpec named(String name) {
    List<Line> definitions = new ArrayList<>();
    for (Path folder : folders()) {
      for (Line line : linesIn(folder)) {
        if (line.name().equals(name) && line.words().size() > 1) {
          definitions.add(line);
        }
      }
    }
    if (definitions.isEmpty()) {
      throw new SetupException(
          "No " + FILE + " defines the topic " + TerminalText.printable(name) + ".",
          "In the solution's " + FILE + ", write its name and its number of partitions on a line.");
    }
    if (definitions.size() > 1) {
      throw new SetupException(
          "The topic %s is defined in %s and again in %s."
              .formatted(
                  TerminalText.printable(name),
                  definitions.get(0).file(),
                  definitions.get(1).file()),
          "Rename one of them. To share the topic, leave only its name in one of them.");
    }
    return definitions.get(0).definition();
  }

  private List<Path> folders() {
    File[] solutions = root.resolve("proposed-solutions").toFile().listFiles(File::isDirectory);
    return Stream.concat(
            Stream.of(solutions).map(File::toPath).sorted(),
            Stream.of(root.resolve("test-data-generator")))
        .toList();
  }

  private static List<Line> linesIn(Path folder) {
    Path file = folder.resolve(FILE);
    return StateFiles.read(file)
        .replace("\uFEFF", "")
        .lines()
        .map(line -> line.replaceFirst("#.*", "").strip())
        .filter(line -> !line.isEmpty())
        .map(line -> new Line(file, List.of(line.replaceAll("\\s*([=,])\\s*", "$1").split("\\s+"))))
        .toList();
  }
}
