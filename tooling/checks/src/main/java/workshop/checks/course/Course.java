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
    String wanted = folderNameIn(typed).toLowerCase(Locale.ROOT);
    List<Exercise> found = exercises.stream().filter(it -> isCalled(it, wanted)).toList();
    if (found.isEmpty()) {
      throw new SetupException(
          "There is no exercise \"" + TerminalText.printable(typed) + "\".",
          "Give a name or a number from: ./workshop list");
    }
    // An update of the course may bring a number that an instructor has used too.
    if (found.size() > 1) {
      throw new SetupException(
          "More than one exercise is called \"" + wanted + "\": " + found + ".",
          "Give the whole name, such as " + found.getFirst() + ".");
    }
    return found.getFirst();
  }

  private static boolean isCalled(Exercise exercise, String wanted) {
    String number = exercise.number();
    return wanted.equals(exercise.name())
        || wanted.equals(number)
        || number.equals("0" + wanted)
        || exercise.name().equals(number + "-" + wanted);
  }
}
