package workshop.cli.update;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import workshop.checks.course.Course;
import workshop.checks.course.Exercise;
import workshop.checks.course.Stub;
import workshop.cli.CourseFiles;

/**
 * The course as the attendee last got it. By this an update tells their edits from the course's. A
 * clone has it in git, until it takes a bundle or an update is interrupted. So it is also kept in a
 * file, whose name has the commit, if any, that it stands in for.
 */
public final class Original {
  static final String FOLDER = ".workshop/original";

  private Original() {}

  static String fileFor(String commit) {
    return FOLDER + "/course" + (commit.isEmpty() ? "" : "-" + commit) + ".zip";
  }

  /** For a bundle, whose course is in this folder: adds the file to it. */
  public static void addTo(Path course, Path scratch) throws IOException {
    Path zip = new Tree(course).zipTo(scratch.resolve("course.zip"));
    Files.createDirectories(course.resolve(FOLDER));
    Files.copy(zip, course.resolve(fileFor("")));
  }

  /**
   * For a download, or a bundle from before that file. It takes the stubs as derived from the
   * solutions, and all else as it is, but for what may be the attendee's own exercise or page.
   */
  static Tree guess(Path root, Tree next, Path scratch) throws IOException {
    Tree guess = new Tree(scratch.resolve("guess"));
    Tree mine = new Tree(root);
    Course course = Course.in(root);
    for (String name : CourseFiles.of(root, course).included()) {
      String module =
          name.replaceFirst("^((tooling|test-data-generator)|proposed-solutions/[^/]+)/.*", "$1");
      if (next.has(name) || Files.isDirectory(next.top().resolve(module))) {
        mine.copy(name, guess);
      }
    }
    for (Exercise exercise : course.exercises()) {
      String folder = "exercises/" + exercise.name();
      if (next.has(folder + "/README.md")) {
        Stub.of(exercise).writeTo(guess.top().resolve(folder));
        Files.writeString(guess.top().resolve(folder + "/pom.xml"), Stub.pom(exercise));
      }
    }
    for (String name : guess.namesIn("exercises")) {
      if (mine.read(name).map(Original::words).equals(guess.read(name).map(Original::words))) {
        mine.copy(name, guess);
      }
    }
    for (String name : next.namesIn("")) {
      if (name.matches("\\.(ci/|github/|gitignore|gitattributes).*") && mine.has(name)) {
        mine.copy(name, guess);
      }
    }
    return guess;
  }

  /** An earlier version wrote a step's comment with no backticks, and so with other line breaks. */
  private static String words(String stub) {
    return Pattern.compile("// TODO step .*(\\R *// .*)*")
        .matcher(stub)
        .replaceAll(
            comment -> Matcher.quoteReplacement(comment.group().replaceAll("`|//|\\s", "")));
  }
}
