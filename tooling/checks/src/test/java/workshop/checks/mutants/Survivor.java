package workshop.checks.mutants;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import workshop.checks.course.Exercise;

/**
 * The record of a mutant that passes its check.
 *
 * @param reason why it is harmless
 */
public record Survivor(String name, String reason) {
  private static final Pattern HEADING = Pattern.compile("(?m)^## ");

  static String fileOf(Exercise exercise) {
    return "proposed-solutions/" + exercise.name() + "/survivors.md";
  }

  /** An exercise with no survivors needs no file. */
  public static List<Survivor> of(Exercise exercise) {
    Path file = exercise.root().resolve(fileOf(exercise));
    try {
      return Files.exists(file) ? parse(Files.readString(file)) : List.of();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static List<Survivor> parse(String markdown) {
    return HEADING
        .splitAsStream("\n" + markdown)
        .skip(1)
        .map(section -> (section + "\n").split("\n", 2))
        .map(parts -> new Survivor(parts[0].strip().replace("`", ""), parts[1].strip()))
        .toList();
  }

  String markdown() {
    return "## `" + name + "`\n\n" + reason;
  }
}
