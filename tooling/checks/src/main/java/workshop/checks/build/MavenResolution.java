package workshop.checks.build;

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

/**
 * Asks Maven what one module needs. Maven is shown only that module and those it depends on, so a
 * broken pom in another exercise does no harm.
 */
final class MavenResolution {
  private static final Wait TO_DOWNLOAD = new Wait(Duration.ofHours(1));
  private static final int MAX_ERROR_SHOWN = 400;
  private static final Pattern DOWNLOAD = Pattern.compile("Downloading from .*/(\\S+\\.jar)");

  /** As in {@code group:artifact:jar:1.0:compile:/path/artifact-1.0.jar -- module name}. */
  private static final Pattern LISTED =
      Pattern.compile(
          "\\s+([^:\\s]+):([^:\\s]+):\\S+?:(?:compile|runtime|provided|system):(.+?)"
              + "(?: \\(optional\\))?(?:\\e\\S*)?(?: -- module .*)?");

  /** The file is in Maven's local repository. */
  record Artifact(String group, String id, Path file) {}

  private MavenResolution() {}

  /**
   * Returns the class path of the last of the modules, without its tests' libraries.
   *
   * @param folder a new folder in the workshop's own, for Maven's files; the caller deletes it
   */
  static List<Artifact> of(List<Path> modules, Path root, Path folder, Fetching fetching)
      throws IOException {
    Path module = modules.getLast();
    Path reactor = Files.writeString(folder.resolve("pom.xml"), reactor(folder, modules));
    // Each module writes over this file, and Maven comes last to the one that needs the others.
    Path listing = folder.resolve("libraries.txt");
    ProcessBuilder command =
        new ProcessBuilder(
            Platform.IS_WINDOWS ? "mvn.cmd" : "mvn",
            "-B",
            // Otherwise a download that has failed is not tried again until tomorrow.
            "-U",
            "-f",
            root.relativize(reactor).toString(),
            "--projects=-:libraries",
            "-Dlauncher",
            // Modules can only find each other after the phase "compile", even an empty one.
            "-Dmaven.main.skip",
            "-Dmaven.resources.skip",
            "compile",
            "dependency:list",
            "-DoutputAbsoluteArtifactFilename",
            "-DoutputEncoding=UTF-8",
            "-DoutputFile=" + listing);
    command.directory(root.toFile()).redirectErrorStream(true);
    command.environment().put("JAVA_HOME", System.getProperty("java.home"));
    run(command, root.relativize(module).resolve("pom.xml"), fetching);
    return parse(StateFiles.read(listing));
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

  private static void run(ProcessBuilder command, Path pom, Fetching fetching) {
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
