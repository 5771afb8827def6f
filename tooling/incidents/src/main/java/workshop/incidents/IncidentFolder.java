package workshop.incidents;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import workshop.checks.build.Plugin;
import workshop.checks.course.Course;
import workshop.checks.course.Lesson;
import workshop.checks.course.Sources;
import workshop.support.SetupException;
import workshop.workspace.Workspace;

/** One folder in {@code incidents}. Its pages are Markdown. */
public record IncidentFolder(Path folder) implements Lesson {
  private static final String PAGE = "page.md";
  private static final Pattern FACT = Pattern.compile("\\$\\{(\\w+)}");

  /** Each folder that has a page, by name. */
  public static List<IncidentFolder> allIn(Path root) {
    return filesIn(root.resolve("incidents"))
        .filter(folder -> Files.exists(folder.resolve(PAGE)))
        .map(IncidentFolder::new)
        .toList();
  }

  /** By its name or its path, in any letter case. */
  public static IncidentFolder find(Path root, String typed) {
    return allIn(root).stream()
        .filter(incident -> Course.isCalled(incident, typed))
        .findFirst()
        .orElseThrow(() ->
            new SetupException(
                "There is no incident \"" + typed + "\".",
                "Give a name from ./workshop incident list, or none to be surprised."));
  }

  /** Puts each fact in the place of its {@code ${name}}. */
  public static String withFacts(String text, Map<String, String> facts) {
    return FACT.matcher(text)
        .replaceAll(
            name -> Matcher.quoteReplacement(facts.getOrDefault(name.group(1), name.group())));
  }

  @Override
  public String name() {
    return String.valueOf(folder.getFileName());
  }

  /** The symptom, which is the page's heading. */
  @Override
  public String title() {
    return text(PAGE).strip().lines().findFirst().orElse("").replaceFirst("^#+", "").strip();
  }

  @Override
  public List<String> checkSources() {
    Sources judge =
        Sources.read(folder.resolveSibling("../tooling/incidents").normalize(), "main")
            .only(file -> file.matches(".*/judge/.*\\.java"));
    return List.copyOf(judge.files().values());
  }

  /** What follows the heading. */
  public String page() {
    return text(PAGE).strip().replaceFirst(".*", "").replaceAll("(?s)<!--.*?-->", "").strip();
  }

  /** Whether it needs brokers that can delete a log, which those on Windows cannot. */
  public boolean deletesLogs() {
    return text(PAGE).contains("<!-- cluster: cleaning -->");
  }

  public List<String> hints() {
    List<String> hints =
        Stream.of(text("hints.md").split("(?m)^## .*$", -1)).skip(1).map(String::strip).toList();
    if (hints.isEmpty()) {
      throw new SetupException(
          folder.resolve("hints.md") + " has no hint.", "Start each one with a heading: ## Hint 1");
    }
    return hints;
  }

  public String postmortem() {
    return text("postmortem.md");
  }

  /** Compiles its class on first use. */
  Incident load(Workspace workspace) {
    SortedMap<String, String> files = new TreeMap<>();
    filesIn(folder)
        .map(file -> String.valueOf(file.getFileName()))
        .filter(name -> name.matches("[^.#].*\\.java"))
        .forEach(name -> files.put("src/main/java/" + name, text(name)));
    if (files.isEmpty()) {
      throw new SetupException(
          folder + " has no Java file.", "See docs/instructors/adding-an-incident.md");
    }
    return Plugin.load(
        Incident.class,
        new Sources(folder, "", files),
        List.of(workspace.jar("workshop-incidents")),
        workspace);
  }

  public String text(String file) {
    try {
      return Sources.textOf(folder.resolve(file));
    } catch (IOException e) {
      throw new SetupException(
          folder.resolve(file) + " is missing, or cannot be read.",
          "Restore it, or see docs/instructors/adding-an-incident.md");
    }
  }

  private static Stream<Path> filesIn(Path parent) {
    return Stream.ofNullable(parent.toFile().listFiles())
        .flatMap(Stream::of)
        .map(File::toPath)
        .sorted();
  }

  @Override
  public String toString() {
    return name();
  }
}
