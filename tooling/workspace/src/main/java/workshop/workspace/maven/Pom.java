package workshop.workspace.maven;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import workshop.workspace.StateFiles;

/** The little that can be told from a {@code pom.xml} without starting Maven. */
public record Pom(Path folder, String text) {
  private static final Pattern SOLUTION =
      Pattern.compile("<artifactId>\\s*(\\d+-[\\w-]+)-solution\\s*</artifactId>");
  private static final Pattern OTHERS_LIBRARY =
      Pattern.compile("<dependency>(?!\\s*<groupId>workshop</groupId>)");

  /** Without its list of modules, which has no effect on any exercise's libraries. */
  public static Pom in(Path folder) {
    String text = StateFiles.read(folder.resolve("pom.xml"));
    return new Pom(
        folder, text.replaceAll("(?s)<!--.*?-->|<modules>.*?</modules>", "").replace("\r", ""));
  }

  public Pom parent() {
    return in(folder.resolve("..").normalize());
  }

  /** Whether it asks for more than the workshop gives every exercise. */
  public boolean addsLibraries() {
    return OTHERS_LIBRARY.matcher(text).find();
  }

  /** The names of the exercises whose solutions it mentions. */
  public List<String> solutions() {
    return SOLUTION.matcher(text).results().map(match -> match.group(1)).toList();
  }
}
