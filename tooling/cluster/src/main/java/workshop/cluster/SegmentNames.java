package workshop.cluster;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import workshop.support.SetupException;
import workshop.workspace.StateFiles;

/**
 * The names of one node's log files. Kafka writes the offset in them with its locale's digits, and
 * opens files in any other digits as empty. Earlier versions left the locale to the user, so their
 * data may be named in Arabic, Persian, Thai or Devanagari digits.
 */
record SegmentNames(Path data) {
  /** Twenty digits, or what is left of them in a character set that is not UTF-8. */
  private static final Pattern SEGMENT =
      Pattern.compile(
          "([0-9]{20}|[^\\p{Alnum}]{20,})(-[^.]+)?\\.(log|\\w*index|snapshot|checkpoint).*");

  /**
   * Gives the files of these stopped nodes the digits 0 to 9. If any node's cannot be renamed
   * safely, nothing is changed.
   *
   * @param remedy the next step in that case
   */
  static void migrate(List<SegmentNames> nodes, String remedy) {
    for (SegmentNames node : nodes) {
      Optional<String> obstacle = node.obstacle();
      if (obstacle.isPresent()) {
        throw new SetupException(
            "The log files in %s %s. Kafka would hide topics, so nothing was started or changed."
                .formatted(node.data, obstacle.get()),
            remedy);
      }
    }
    nodes.forEach(SegmentNames::rename);
  }

  private Optional<String> obstacle() {
    List<Path> segments = entries().stream().filter(SegmentNames::isSegment).toList();
    if (!segments.stream().allMatch(file -> withUsualDigits(nameOf(file)).matches("[0-9]{20}.*"))) {
      return Optional.of("are named in digits that cannot be read");
    }
    // Each kind is a separate history, from offset 0, and no renaming can join them.
    long kinds = segments.stream().map(SegmentNames::zeroOf).distinct().count();
    boolean halfRenamed = kinds == 2 && Files.exists(marker());
    boolean clash =
        segments.stream()
            .anyMatch(file -> !target(file).equals(file) && Files.exists(target(file)));
    return clash || (kinds > 1 && !halfRenamed)
        ? Optional.of("are named in the digits of more than one locale")
        : Optional.empty();
  }

  private void rename() {
    // A folder comes after its files, and so is empty by then.
    List<Path> misnamed =
        entries().stream()
            .filter(entry -> isSegment(entry) || Files.isDirectory(entry))
            .filter(entry -> !target(entry).equals(entry))
            .sorted(Comparator.reverseOrder())
            .toList();
    try {
      if (!misnamed.isEmpty()) {
        StateFiles.write(marker(), "");
      }
      for (Path entry : misnamed) {
        if (Files.isDirectory(entry)) {
          Files.delete(entry);
        } else {
          Files.createDirectories(target(entry).getParent());
          Files.move(entry, target(entry));
        }
      }
      Files.deleteIfExists(marker());
    } catch (IOException e) {
      throw StateFiles.unusable(data, e);
    }
  }

  /** Tells a renaming that was killed from data that two locales have written to. */
  private Path marker() {
    return data.resolveSibling("renaming-segments");
  }

  private Path target(Path entry) {
    Path folder = Objects.requireNonNull(entry.getParent());
    if (folder.equals(data)) {
      // Of the folders, only the one that the format step makes has its number in such digits.
      return nameOf(entry).matches("__cluster_metadata-\\p{Nd}")
          ? data.resolve(withUsualDigits(nameOf(entry)))
          : entry;
    }
    String name = withUsualDigits(nameOf(entry));
    return isSegment(entry) && name.matches("\\p{ASCII}*") ? target(folder).resolve(name) : entry;
  }

  /** The partitions' folders, and what is in them. */
  private List<Path> entries() {
    return listing(data).stream()
        .filter(Files::isDirectory)
        .flatMap(folder -> Stream.concat(Stream.of(folder), listing(folder).stream()))
        .toList();
  }

  /** A folder that cannot be read is left for Kafka to report. */
  private static List<Path> listing(Path folder) {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.toList();
    } catch (IOException e) {
      return List.of();
    }
  }

  private static boolean isSegment(Path entry) {
    return SEGMENT.matcher(nameOf(entry)).matches() && Files.isRegularFile(entry);
  }

  private static int zeroOf(Path segment) {
    int first = nameOf(segment).codePointAt(0);
    return first - Character.digit(first, 10);
  }

  /** Through a URI, which is read as UTF-8 even where the system's character set is ASCII. */
  private static String nameOf(Path entry) {
    String path = entry.toUri().getPath().replaceFirst("/$", "");
    return path.substring(path.lastIndexOf('/') + 1);
  }

  private static String withUsualDigits(String name) {
    StringBuilder usual = new StringBuilder();
    name.codePoints()
        .map(c -> Character.isDigit(c) ? '0' + Character.digit(c, 10) : c)
        .forEach(usual::appendCodePoint);
    return usual.toString();
  }
}
