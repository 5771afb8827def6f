package workshop.checks.course;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import workshop.support.SetupException;
import workshop.support.TerminalText;

/** The exercises, in order: one for each solution module. */
public record Course(List<Exercise> exercises) {
  public static Course in(Path root) {
    try (Stream<Path> folders = Files.list(root.resolve("proposed-solutions"))) {
      return new Course(
          folders
              .filter(folder -> Files.exists(folder.resolve("pom.xml")))
              .map(folder -> folder.getFileName().toString())
              .filter(name -> name.matches("\\d+-.+"))
              .sorted()
              .map(name -> new Exercise(name, root))
              .toList());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public List<Exercise> withChecks() {
    return exercises.stream().filter(Exercise::hasCheck).toList();
  }

  /** A user may type a folder's name or its path, with either kind of slash. */
  public static String folderNameIn(String typed) {
    return typed.strip().replaceAll("[/\\\\]+$|^.*[/\\\\](?=.)", "");
  }

  /** Finds {@code 01-basic-producer} by that name, by 1, 01 or basic-producer, or by its path. */
  public Exercise find(String typed) {
    List<Exercise> found = exercises.stream().filter(it -> isCalled(it, typed)).toList();
    if (found.isEmpty()) {
      throw new SetupException(
          "There is no exercise \"" + TerminalText.printable(typed) + "\".",
          "Give a name or a number from: ./workshop list");
    }
    // An update of the course may bring a number that an instructor has used too.
    if (found.size() > 1) {
      throw new SetupException(
          "More than one exercise is called \"" + folderNameIn(typed) + "\": " + found + ".",
          "Give the whole name, such as " + found.getFirst() + ".");
    }
    return found.getFirst();
  }

  /** In any letter case, and with spaces or underscores for hyphens. */
  public static boolean isCalled(Lesson lesson, String typed) {
    String name = plain(lesson.name());
    String wanted = plain(folderNameIn(typed));
    return wanted.equals(name)
        || (lesson instanceof Exercise exercise
            && (wanted.equals(plain(exercise.number()))
                || name.equals(plain(exercise.number() + "-" + wanted))));
  }

  private static String plain(String name) {
    return name.toLowerCase(Locale.ROOT).replaceAll("[_\\h]+", "-").replaceFirst("^0+(?=\\d)", "");
  }
}
