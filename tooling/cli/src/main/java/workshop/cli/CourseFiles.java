package workshop.cli;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.File;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import workshop.checks.course.Course;
import workshop.workspace.StateFiles;

/**
 * Which files of a checkout belong to the course. They are picked by what they are, because the
 * folder may also hold an instructor's notes or a password, under any name.
 *
 * @param included each by its path from the top folder. The stubs are not among them
 * @param leftOut those that an instructor might expect to be included
 */
public record CourseFiles(Set<String> included, Set<String> leftOut) {
  private static final int MOST_NAMES_SHOWN = 20;
  private static final List<String> FOLDERS =
      List.of(
          "courses",
          "docs",
          "exercises",
          "incidents",
          "proposed-solutions",
          "test-data-generator",
          "tooling");

  private static final List<String> FIXED =
      List.of(
          "(README|CONTRIBUTING|CHANGELOG)\\.md|LICENSE|\\.editorconfig|\\.mvn/jvm\\.config",
          "((exercises|incidents|proposed-solutions)/)?pom\\.xml",
          "incidents/[^/]+/((page|hints|postmortem|repairs)\\.md|[^/]+\\.java)",
          "workshop(\\.ps1)?|(kafka-exec|generate-test-data)\\.(sh|ps1)",
          "docker-compose(-multi-node)?\\.yml",
          "docs/.*\\.md|course\\.txt|courses/[^/]+\\.txt",
          "tooling/downloads/[^/]+/pom\\.xml",
          "tooling/launcher/[^/]+\\.(options|sh|ps1)",
          "tooling/cluster/(kafka|one-broker|three-brokers|windows)\\.env",
          "tooling/template/exercises/README\\.md");

  private static final String IN_A_MODULE =
      "(pom\\.xml|(topics|needs)\\.txt|(README|catalogue|survivors)\\.md"
          + "|src/[^/]+/(java/.*\\.java|(resources|avro|proto)/.*(?<![~_#])))";

  /** The target of a link or a picture, in Markdown's two forms or in HTML. */
  private static final Pattern LINK =
      Pattern.compile("(?m)(?:]\\(|^ *\\[[^]]+]: *|(?:src|href)=\")(<[^>]+>|[^\\s)\"]+)");

  private static final Pattern MAY_BE_SECRET =
      Pattern.compile("(?i).*\\.(env|properties|conf|config|pem|key|jks|p12|pfx|keytab)");

  public static CourseFiles of(Path root, Course course) {
    Set<String> all = new TreeSet<>();
    namesIn(root, "").forEach(all::add);
    Stream.of(".editorconfig", ".mvn/jvm.config")
        .filter(name -> Files.exists(root.resolve(name)))
        .forEach(all::add);
    Pattern listed = listFor(course);
    Set<String> included = new TreeSet<>();
    Deque<String> found = new ArrayDeque<>(all.stream().filter(listed.asMatchPredicate()).toList());
    while (!found.isEmpty()) {
      String name = found.remove();
      if (Files.isRegularFile(root.resolve(name)) && included.add(name) && name.endsWith(".md")) {
        linksIn(root, name)
            .filter(all::contains)
            .filter(target -> !target.matches("exercises/[^/]+/(src/.*|pom\\.xml)"))
            .filter(MAY_BE_SECRET.asMatchPredicate().negate())
            .forEach(found::add);
      }
    }
    // What the solution has too is in the stub.
    all.removeIf(name ->
        included.contains(name)
            || included.contains(name.replaceFirst("^exercises/", "proposed-solutions/"))
            || name.matches(".*\\.iml|kafka-workshop\\.zip"));
    return new CourseFiles(included, all);
  }

  /** What could surprise the instructor, as lines to print. */
  List<String> notes() {
    List<String> notes = new ArrayList<>();
    notes.addAll(
        section(
            "Left out, as no part of the course (see \"Without a network\" in docs/reference/setup.md):",
            List.copyOf(leftOut)));
    notes.addAll(
        section(
            "Included as resources of an exercise. Check that they hold no secret:",
            included.stream()
                .filter(name -> name.startsWith("proposed-solutions/"))
                .filter(MAY_BE_SECRET.asMatchPredicate())
                .toList()));
    return notes;
  }

  private static List<String> section(String title, List<String> names) {
    List<String> lines = new ArrayList<>();
    names.stream().limit(MOST_NAMES_SHOWN).forEach(name -> lines.add("  " + name));
    if (names.size() > MOST_NAMES_SHOWN) {
      lines.add("  and " + (names.size() - MOST_NAMES_SHOWN) + " more");
    }
    if (!lines.isEmpty()) {
      lines.addFirst(title);
    }
    return lines;
  }

  private static Pattern listFor(Course course) {
    String exercise =
        course.exercises().stream()
            .map(it -> Pattern.quote(it.name()))
            .collect(Collectors.joining("|", "(", ")"));
    List<String> patterns = new ArrayList<>(FIXED);
    patterns.add("exercises/" + exercise + "/README\\.md");
    patterns.add("proposed-solutions/" + exercise + "/" + IN_A_MODULE);
    patterns.add(
        "(test-data-generator|tooling/[^/]+|tooling/template/proposed-solutions)/" + IN_A_MODULE);
    return Pattern.compile(String.join("|", patterns));
  }

  /** Without hidden files and Maven's output. A folder that is not entered counts as one name. */
  private static Stream<String> namesIn(Path root, String folder) {
    File parent = root.resolve(folder).toFile();
    return Stream.ofNullable(parent.list())
        .flatMap(Stream::of)
        .filter(name -> !name.startsWith("."))
        .filter(name -> !(name.equals("target") && new File(parent, "pom.xml").exists()))
        .map(name -> folder + name)
        .flatMap(name ->
            (!folder.isEmpty() || FOLDERS.contains(name))
                    && Files.isDirectory(root.resolve(name), NOFOLLOW_LINKS)
                ? namesIn(root, name + "/")
                : Stream.of(name));
  }

  private static Stream<String> linksIn(Path root, String page) {
    return LINK.matcher(StateFiles.read(root.resolve(page)))
        .results()
        .flatMap(link -> resolve(page, link.group(1).replaceAll("^<|>$", "")).stream());
  }

  /** The file that a page's link leads to, from the top folder. */
  public static Optional<String> resolve(String page, String link) {
    try {
      URI target = new URI(null, null, "/" + page, null).resolve(new URI(link.replace(" ", "%20")));
      return Optional.ofNullable(target.getPath())
          .filter(path -> target.getAuthority() == null && path.startsWith("/"))
          .map(path -> path.substring(1));
    } catch (URISyntaxException notAFile) {
      return Optional.empty();
    }
  }
}
