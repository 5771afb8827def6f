package workshop.workspace.maven;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import workshop.support.Platform;
import workshop.support.Processes;
import workshop.support.SetupException;
import workshop.support.TerminalText;
import workshop.workspace.StateFiles;
import workshop.workspace.Wait;
import workshop.workspace.Workspace;

/**
 * Asks Maven what one module needs. Maven is shown only that module and those it depends on, so a
 * broken pom in another exercise does no harm.
 */
public final class MavenResolution {
  private static final Wait TO_DOWNLOAD = new Wait(Duration.ofHours(1));
  private static final int MAX_ERROR_SHOWN = 400;
  private static final Pattern DOWNLOAD =
      Pattern.compile("Downloading from .*/(\\S+\\.(?:jar|gz|zip))");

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
              "dependency:list",
              "-DoutputAbsoluteArtifactFilename",
              "-DoutputEncoding=UTF-8",
              "-DoutputFile=" + listing);
      run(workspace.root(), reactor, modules.getLast(), arguments, fetching);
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
              "dependency:copy-dependencies@jars",
              "dependency:unpack-dependencies@archives",
              "-DoutputDirectory=" + folder,
              // Maven would skip an archive that it remembers having unpacked.
              "-DmarkersDirectory=" + scratch);
      run(workspace.root(), module.resolve("pom.xml"), module, arguments, fetching);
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

  private static void run(
      Path root, Path project, Path module, List<String> arguments, Fetching fetching) {
    Path pom = root.relativize(module).resolve("pom.xml");
    ProcessBuilder command =
        new ProcessBuilder(
            Platform.IS_WINDOWS ? "mvn.cmd" : "mvn",
            "-B",
            // Otherwise a download that has failed is not tried again until tomorrow.
            "-U",
            "-f",
            root.relativize(project).toString(),
            "-Dlauncher");
    command.command().addAll(arguments);
    command.directory(root.toFile()).redirectErrorStream(true);
    command.environment().put("JAVA_HOME", System.getProperty("java.home"));
    Process maven;
    try {
      maven = command.start();
    } catch (IOException e) {
      throw new SetupException(
          "Maven fetches the libraries of " + pom + ", and there is no mvn on PATH.",
          "Install it (sdk install maven, brew install maven, or maven.apache.org).");
    }
    fetching.progress().accept("Fetching the libraries of " + pom + ". This is done once.");
    CompletableFuture<List<String>> errors =
        CompletableFuture.supplyAsync(() -> follow(maven, fetching));
    try {
      TO_DOWNLOAD.until(() -> errors.isDone() || fetching.cancelled().getAsBoolean());
      if (fetching.cancelled().getAsBoolean()) {
        throw new CancellationException();
      }
      if (!errors.isDone() || maven.onExit().join().exitValue() != 0) {
        throw failure(pom, errors.getNow(List.of("It took more than an hour.")));
      }
    } finally {
      Processes.kill(maven.toHandle());
    }
  }

  /** Reports each download, and returns Maven's errors. */
  private static List<String> follow(Process maven, Fetching fetching) {
    List<String> errors = new ArrayList<>();
    maven
        .inputReader()
        .lines()
        .forEach(line -> {
          Matcher download = DOWNLOAD.matcher(line);
          if (download.find()) {
            fetching.progress().accept("  fetching " + TerminalText.printable(download.group(1)));
          } else if (line.matches(".*\\[(ERROR|FATAL)].*")) {
            errors.add(line.replaceAll("^.*\\[(ERROR|FATAL)]\\s*", ""));
          }
        });
    return errors;
  }

  private static SetupException failure(Path pom, List<String> errors) {
    String said = String.join(" ", errors.stream().limit(2).toList());
    return new SetupException(
        "Maven cannot get the libraries of %s: %s"
            .formatted(
                pom,
                TerminalText.printable(
                    said.substring(0, Math.min(said.length(), MAX_ERROR_SHOWN)))),
        "Fix that file, or check the network, and try again.");
  }
}
