package workshop.labs.page;

import java.nio.file.Path;
import java.util.List;
import workshop.workspace.StateFiles;

/**
 * A Markdown page, as something to be run.
 *
 * @param owns the topics and groups that the page creates
 * @param ports those of the servers that the page starts, which a run replaces with free ones
 * @param needs {@code postgres}, or folders in {@code tooling/downloads}
 */
public record Page(
    String name,
    ClusterKind cluster,
    List<String> owns,
    List<String> ports,
    List<String> needs,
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

  /** Without the end that is only for readers. */
  public Page asLab() {
    return new Page(
        name,
        cluster,
        owns,
        ports,
        needs,
        parts.stream().takeWhile(part -> !(part instanceof Part.EndOfLab)).toList());
  }
}
