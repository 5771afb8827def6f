package workshop.checks.course;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import workshop.support.Feature;
import workshop.support.SetupException;
import workshop.support.TopicSpec;
import workshop.workspace.CourseTopics;

/**
 * One exercise of the course.
 *
 * @param name its folder's name, such as {@code 01-basic-producer}
 * @param root the workshop's folder
 */
public record Exercise(String name, Path root) implements Lesson {
  private static final Pattern MAIN_METHOD = Pattern.compile("\\bvoid main\\(");

  @Override
  public String toString() {
    return name;
  }

  public String number() {
    return name.substring(0, name.indexOf('-'));
  }

  @Override
  public String title() {
    return number() + ": " + task().title();
  }

  @Override
  public List<String> checkSources() {
    Sources shared =
        Sources.read(root.resolve("tooling/checks"), "main")
            .only(file -> file.matches(".*/(fixtures/.*|Invariants\\.java)"));
    return Stream.of(check(), shared)
        .flatMap(sources -> sources.only(Sources::isJava).files().values().stream())
        .toList();
  }

  public Path folder() {
    return root.resolve("exercises").resolve(name);
  }

  public Path solutionFolder() {
    return root.resolve("proposed-solutions").resolve(name);
  }

  /** The topics that its program needs, the main one first. */
  public List<TopicSpec> topics() {
    return new CourseTopics(root).listedIn(solutionFolder());
  }

  /** What its program needs of a cluster, beyond what every Kafka has. */
  public List<Feature> needs() {
    return Needs.listedIn(solutionFolder());
  }

  public boolean needsRegistry() {
    return Needs.registryIsListedIn(solutionFolder());
  }

  public Sources check() {
    return Sources.read(solutionFolder(), "check");
  }

  /** An exercise without a check can only be run. */
  public boolean hasCheck() {
    return hasJava(solutionFolder().resolve("src/check/java").toFile());
  }

  /** It reads no file, as each redraw of the progress bar asks. */
  private static boolean hasJava(File file) {
    File[] children = file.listFiles();
    return children == null
        ? file.getName().matches("[^.#].*\\.java")
        : Stream.of(children).anyMatch(Exercise::hasJava);
  }

  public Task task() {
    return Task.read(folder().resolve("README.md"));
  }

  /** The attendee's files, as they are now. */
  public Sources attempt() {
    Sources program = Sources.read(folder(), "main");
    // The first test is the quicker, and the guided mode asks many times a second.
    return Files.isDirectory(folder().resolve("src/test")) && asksForTests()
        ? program.plus(Sources.read(folder(), "test"))
        : program;
  }

  public Sources solution() {
    return Sources.read(solutionFolder(), "main").plus(testsWithSteps());
  }

  /** Whether the attendee writes tests, so that {@code src/test} is a part of their work. */
  public boolean asksForTests() {
    return !testsWithSteps().files().isEmpty();
  }

  /** The folders that hold the attendee's work. */
  List<String> sourceFolders() {
    return asksForTests() ? List.of("src/main", "src/test") : List.of("src/main");
  }

  /** The solution's other tests are the maintainers'. */
  private Sources testsWithSteps() {
    Sources tests = Sources.read(solutionFolder(), "test");
    return tests.only(Step.in(tests).stream().map(Step::file).toList()::contains);
  }

  public String mainClass() {
    for (Map.Entry<String, String> file : solution().files().entrySet()) {
      if (Sources.isJava(file.getKey()) && MAIN_METHOD.matcher(file.getValue()).find()) {
        return Sources.classNameOf(file.getKey());
      }
    }
    throw new SetupException(
        "No class in " + solutionFolder() + " has a main method.", "Restore that folder.");
  }
}
