package workshop.workspace.maven;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import workshop.workspace.StateFiles;
import workshop.workspace.Workspace;

/**
 * Asks Maven what one module needs. Maven is shown only that module and those it depends on, so a
 * broken pom in another exercise does no harm.
 */
public final class MavenResolution {
  private static final String PLUGIN = "org.apache.maven.plugins:maven-dependency-plugin:";

  /** As in {@code group:artifact:jar:1.0:compile:/path/artifact-1.0.jar -- module name}. */
  private static final Pattern LISTED =
      Pattern.compile(
          "\\s+([^:\\s]+):([^:\\s]+):\\S+?:(?:compile|runtime|provided|system):(.+?)"
              + "(?: \\(optional\\))?(?:\\e\\S*)?(?: -- module .*)?");

  /** The file is in Maven's local repository. */
  public record Artifact(String group, String id, Path file) {}

  private MavenResolution() {}

  /** Returns the class path of the last of the modules, without its tests' libraries. */
  public static List<Artifact> of(List<Path> modules, Workspace workspace, Fetching fetching)
      throws IOException {
    Path scratch = scratchFolder(workspace);
    try {
      // Each module writes over this file, and Maven comes last to the one that needs the others.
      Path listing = scratch.resolve("libraries.txt");
      Path reactor = Files.writeString(scratch.resolve("pom.xml"), reactor(scratch, modules));
      List<String> arguments =
          List.of(
              "--projects=-:libraries",
              // Modules can only find each other after the phase "compile", even an empty one.
              "-Dmaven.main.skip",
              "-Dmaven.resources.skip",
              "compile",
              PLUGIN + "list",
              "-DoutputAbsoluteArtifactFilename",
              "-DoutputEncoding=UTF-8",
              "-DoutputFile=" + listing);
      MavenRun.require(workspace.root(), reactor, modules.getLast(), arguments, fetching);
      return parse(StateFiles.read(listing));
    } finally {
      StateFiles.sweep(scratch);
    }
  }

  /** Puts the module's jars in the folder, and unpacks its archives there. */
  static void copy(Path module, Workspace workspace, Path folder, Fetching fetching)
      throws IOException {
    Path scratch = scratchFolder(workspace);
    try {
      List<String> arguments =
          List.of(
              PLUGIN + "copy-dependencies@jars",
              PLUGIN + "unpack-dependencies@archives",
              "-DoutputDirectory=" + folder,
              // Maven would skip an archive that it remembers having unpacked.
              "-DmarkersDirectory=" + scratch);
      MavenRun.require(workspace.root(), module.resolve("pom.xml"), module, arguments, fetching);
    } finally {
      StateFiles.sweep(scratch);
    }
  }

  /** Not in the state folder, which may be on another drive: Maven needs relative paths. */
  private static Path scratchFolder(Workspace workspace) throws IOException {
    return Files.createDirectories(
        workspace.withState(workspace.root().resolve(".workshop")).scratchFolder());
  }

  static List<Artifact> parse(String listing) {
    return listing
        .lines()
        .map(LISTED::matcher)
        .filter(Matcher::matches)
        .map(line -> new Artifact(line.group(1), line.group(2), Path.of(line.group(3))))
        .toList();
  }

  private static String reactor(Path folder, List<Path> modules) throws IOException {
    List<Path> paths = new ArrayList<>();
    for (Path module : modules) {
      paths.add(folder.toRealPath().relativize(module.toRealPath()));
    }
    return """
    <project>
      <modelVersion>4.0.0</modelVersion>
      <groupId>workshop</groupId>
      <artifactId>libraries</artifactId>
      <version>1</version>
      <packaging>pom</packaging>
      <modules>%s</modules>
    </project>
    """
        .formatted(paths.stream().map(path -> "<module>" + path + "</module>").collect(joining()));
  }
}
