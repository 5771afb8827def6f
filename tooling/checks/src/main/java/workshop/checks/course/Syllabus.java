package workshop.checks.course;

import static java.util.function.Predicate.not;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import workshop.support.SetupException;

/**
 * The lessons that a class takes, in order.
 *
 * @param file the list that names them. With none, they are all that the checkout has
 */
public record Syllabus(List<Lesson> lessons, Optional<Path> file) {
  public static final String VARIABLE = "WORKSHOP_COURSE";
  public static final String USUAL_FILE = "course.txt";

  private static final String SHIPPED = "courses";
  private static final int MOST_KILOBYTES = 64;
  private static final int LONGEST_QUOTE = 60;

  public static Syllabus ofAll(List<? extends Lesson> lessons) {
    return new Syllabus(List.copyOf(lessons), Optional.empty());
  }

  /**
   * Those of these lessons that the user's list names. With no list, all of them.
   *
   * @param chosen the value of {@link #VARIABLE}
   */
  public Syllabus narrowedFor(Path root, Optional<String> chosen) {
    return chosen
        .map(name -> find(root, name))
        .or(() -> Optional.of(root.resolve(USUAL_FILE)).filter(Files::exists))
        .map(list -> new Syllabus(read(list), Optional.of(list)))
        .orElse(this);
  }

  /** What the guided mode goes through. It comes to an incident only if a list says when. */
  public List<? extends Lesson> path() {
    return file.isPresent() ? lessons : exercises();
  }

  public List<Exercise> exercises() {
    return lessons.stream().filter(Exercise.class::isInstance).map(Exercise.class::cast).toList();
  }

  public List<Lesson> incidents() {
    return lessons.stream().filter(not(Exercise.class::isInstance)).toList();
  }

  private static Path find(Path root, String name) {
    Path shipped = root.resolve(SHIPPED);
    return Stream.of(
            Path.of(name).toAbsolutePath(),
            root.resolve(name),
            shipped.resolve(name.toLowerCase(Locale.ROOT).replaceFirst("(\\.txt)?$", ".txt")))
        .filter(Files::isRegularFile)
        .findFirst()
        .orElseThrow(() ->
            new SetupException(
                VARIABLE + " is \"" + name + "\", and there is no such file.",
                "Name a list, such as one in " + shipped + ", or unset the variable."));
  }

  private List<Lesson> read(Path list) {
    List<String> lines = linesOf(list);
    Map<Lesson, Integer> lineOf = new LinkedHashMap<>();
    for (int number = 1; number <= lines.size(); number++) {
      String entry = lines.get(number - 1).replaceAll("\\h+", " ").replaceFirst("#.*", "").strip();
      if (!entry.isEmpty()) {
        String place = list + ", line " + number + ": ";
        Lesson lesson = called(entry, place);
        Integer earlier = lineOf.putIfAbsent(lesson, number);
        if (earlier != null) {
          throw new SetupException(
              place + lesson.name() + " is in line " + earlier + " already.",
              "Remove one of the two lines.");
        }
      }
    }
    if (lineOf.isEmpty()) {
      throw new SetupException(
          list + " names no exercise and no incident.",
          "Write one on each line. For the whole course, use no list.");
    }
    return List.copyOf(lineOf.keySet());
  }

  private Lesson called(String entry, String place) {
    String name = entry.replaceFirst("(?i)^(exercise|incident):? ", "");
    List<Lesson> found = lessons.stream().filter(it -> Course.isCalled(it, name)).toList();
    String quoted = '"' + entry.substring(0, Math.min(entry.length(), LONGEST_QUOTE)) + '"';
    if (found.isEmpty()) {
      throw new SetupException(
          place + "there is no exercise or incident " + quoted + ".",
          "Write one on each line: a number, or a folder's name in exercises or incidents.");
    }
    if (found.size() > 1) {
      throw new SetupException(
          place + quoted + " could be any of " + found + ".", "Write the whole name.");
    }
    return found.getFirst();
  }

  private static List<String> linesOf(Path list) {
    try {
      if (Files.size(list) > MOST_KILOBYTES << 10) {
        throw new SetupException(
            list + " is over " + MOST_KILOBYTES + " kB, so it is no list of exercises.",
            "Check that it is the right file.");
      }
      return Sources.textOf(list).lines().toList();
    } catch (IOException e) {
      throw new SetupException(
          list + " cannot be read: " + e.getMessage(), "Make it a text file that you may read.");
    }
  }
}
