package workshop.labs.page;

import static java.util.function.Predicate.not;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import workshop.workspace.StateFiles;

/**
 * A Markdown page, as something to be run.
 *
 * @param owns the topics and groups that the page creates
 * @param ports those of the servers that the page starts, which a run replaces with free ones
 * @param needs {@code postgres}, or folders in {@code tooling/downloads}
 * @param hidden what a lab leaves out of the output that it shows
 */
public record Page(
    String name,
    ClusterKind cluster,
    List<String> owns,
    List<String> ports,
    List<String> needs,
    List<Pattern> hidden,
    List<Part> parts) {
  public static Page read(Path root, Path file) {
    return parse(root.relativize(file).toString().replace('\\', '/'), StateFiles.read(file));
  }

  public static Page parse(String name, String markdown) {
    return new PageParser(name, markdown).page();
  }

  public <T extends Part> List<T> all(Class<T> kind) {
    return parts.stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  /** Without what is hidden, and without the lines that this leaves empty. */
  public List<String> visiblePartOf(List<String> output) {
    Stream<String> lines = output.stream();
    for (Pattern pattern : hidden) {
      lines = lines.map(line -> pattern.matcher(line).replaceAll(""));
    }
    return lines.filter(not(String::isBlank)).toList();
  }

  /** Without the end that is only for readers. */
  public Page asLab() {
    return new Page(
        name,
        cluster,
        owns,
        ports,
        needs,
        hidden,
        parts.stream().takeWhile(part -> !(part instanceof Part.EndOfLab)).toList());
  }
}
