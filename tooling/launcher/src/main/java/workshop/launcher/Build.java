package workshop.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Brings {@code .workshop/build} up to date. The launchers run this file from source, before
 * anything is built, so it uses nothing but the JDK.
 */
public final class Build {
  private static final Pattern MODULE_STARTED = Pattern.compile("Building .*\\[(\\d+)/(\\d+)]");
  private static final Pattern BUILD_INPUT =
      Pattern.compile("([^/]+/){1,2}(pom\\.xml|src/main/.*)");
  private static final int ERROR_LINES_SHOWN = 6;

  private final Path root;
  private final Path build;

  private Build(Path root) {
    this.root = root;
    this.build = root.resolve(".workshop").resolve("build");
  }

  /**
   * Arguments: the workshop's folder; the text that the launcher expects in the stamp file; and
   * optionally a Maven profile, which adds modules to the usual ones.
   */
  public static void main(String[] args) throws InterruptedException, NoSuchAlgorithmException {
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> ProcessHandle.current().descendants().forEach(ProcessHandle::destroy)));
    try {
      new Build(Path.of(args[0])).update(args[1], args.length > 2 ? args[2] : "launcher");
    } catch (IOException e) {
      fail(
          "The workshop cannot be built in " + args[0] + ": " + e,
          "Check that you may write there, and that the disk has 1 GB free.");
    }
  }

  private void update(String stamp, String profile)
      throws IOException, InterruptedException, NoSuchAlgorithmException {
    Files.createDirectories(build);
    try (FileChannel lock = FileChannel.open(build.resolve("lock"), CREATE, WRITE)) {
      if (lock.tryLock() == null) {
        System.err.println("Waiting for another command to finish building the workshop...");
        lock.lock();
      }
      // Written first, so that a file saved during the build is newer than the stamp.
      Path nextStamp = Files.writeString(build.resolve("stamp.next"), stamp + "\n");
      String sources = digestOfSources();
      Path builtFrom = build.resolve(profile + ".sources");
      if (!Files.exists(builtFrom) || !Files.readString(builtFrom).equals(sources)) {
        Files.deleteIfExists(builtFrom);
        Files.deleteIfExists(build.resolve("stamp"));
        runMaven(profile);
        Files.writeString(builtFrom, sources);
      }
      refreshClassArchives();
      if (!stamp.isEmpty()) {
        Files.move(nextStamp, build.resolve("stamp"), StandardCopyOption.REPLACE_EXISTING);
      }
    }
  }

  private String digestOfSources() throws IOException, NoSuchAlgorithmException {
    List<Path> inputs = new ArrayList<>(List.of(root.resolve("pom.xml")));
    for (String folder : List.of("tooling", "test-data-generator", "proposed-solutions")) {
      try (Stream<Path> files = Files.walk(root.resolve(folder))) {
        files
            .filter(file -> BUILD_INPUT.matcher(nameOf(file)).matches())
            .filter(Files::isRegularFile)
            .forEach(inputs::add);
      }
    }
    inputs.sort((a, b) -> nameOf(a).compareTo(nameOf(b)));
    MessageDigest digest = MessageDigest.getInstance("SHA-256");
    for (Path file : inputs) {
      digest.update(nameOf(file).getBytes(UTF_8));
      digest.update(Files.readAllBytes(file));
    }
    return HexFormat.of().formatHex(digest.digest());
  }

  /** The same on every platform, so that a build made on one is current on another. */
  private String nameOf(Path file) {
    return root.relativize(file).toString().replace('\\', '/');
  }

  private void runMaven(String profile) throws IOException, InterruptedException {
    String mvn = System.getProperty("os.name").startsWith("Windows") ? "mvn.cmd" : "mvn";
    ProcessBuilder command =
        new ProcessBuilder(mvn, "-B", "-Dlauncher", "-P" + profile, "-T1C", "package");
    command.directory(root.toFile()).redirectErrorStream(true);
    command.environment().put("JAVA_HOME", System.getProperty("java.home"));
    Process maven;
    try {
      maven = command.start();
    } catch (IOException e) {
      fail(
          "Maven builds the workshop, and there is no mvn on PATH.",
          "Install it (apt install maven, brew install maven, or maven.apache.org) and try again.");
      return;
    }
    System.err.println("Building the workshop. The first time, this downloads Kafka.");
    Path log = build.resolve("maven.log");
    List<String> errors = followProgress(maven, log);
    if (maven.waitFor() != 0) {
      errors.stream().limit(ERROR_LINES_SHOWN).forEach(System.err::println);
      boolean download = String.join("", errors).matches("(?i).*(not transfer|be resolved).*");
      fail(
          "The build failed. Maven's whole output is in " + log,
          download
              ? "A download failed. Check the network and try again: what has arrived is kept."
              : "Undo any change outside exercises/ and try again.");
    }
  }

  /** Shows how far Maven is, keeps its output in the log, and returns its error lines. */
  private static List<String> followProgress(Process maven, Path log) throws IOException {
    List<String> errors = new ArrayList<>();
    int downloads = 0;
    int modules = 0;
    try (BufferedReader output = maven.inputReader();
        PrintWriter copy = new PrintWriter(Files.newBufferedWriter(log))) {
      for (String line = output.readLine(); line != null; line = output.readLine()) {
        copy.println(line);
        Matcher module = MODULE_STARTED.matcher(line);
        if (line.contains("[ERROR]")) {
          errors.add(line);
        } else if (line.contains("Downloaded from") && ++downloads % 50 == 0) {
          System.err.println("  " + downloads + " files downloaded");
        } else if (module.find() && ++modules % 5 == 0) {
          System.err.println("  module " + modules + " of " + module.group(2));
        }
      }
    }
    return errors;
  }

  private void refreshClassArchives() throws IOException, InterruptedException {
    int status =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@" + root.resolve("tooling/launcher/jvm.options"),
                "-XX:TieredStopAtLevel=1",
                "-Dworkshop.root=" + root,
                "-cp",
                build.resolve("lib/workshop-cli-1.jar").toString(),
                "workshop.cli.Rehearsal")
            .inheritIO()
            .start()
            .waitFor();
    if (status != 0) {
      fail("The workshop was built, but does not start.", "Delete " + build + " and try again.");
    }
  }

  private static void fail(String cause, String remedy) {
    System.err.println(cause);
    System.err.println(remedy);
    System.exit(2);
  }
}
