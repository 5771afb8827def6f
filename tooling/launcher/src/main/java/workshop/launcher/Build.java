package workshop.launcher;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/**
 * Brings {@code .workshop/build} up to date. The launchers run this file from source, before
 * anything is built, so it uses nothing but the JDK. In that folder:
 *
 * <ul>
 *   <li>{@code lib/} has the jars, and {@code PROFILE.sources} says what they were built from;
 *   <li>{@code stamp} lets a launcher see quickly that nothing has changed;
 *   <li>{@code unfinished} names Maven's process and the jars before it, and stays if files may be
 *       half written.
 * </ul>
 */
public final class Build {
  private static final String USUAL_PROFILE = "launcher";
  private static final String LIB = ".workshop/build/lib";
  private static final String LIST_OF_JARS = LIB + "/jars.txt";
  private static final String DISK_IS_FULL = "The disk is full. Free 1 GB and try again.";
  private static final int ERROR_LINES_SHOWN = 6;

  private final Path root;
  private final Path build;
  private final String profile;

  Build(Path root) {
    this(root, USUAL_PROFILE);
  }

  private Build(Path root, String profile) {
    this.root = root;
    this.build = root.resolve(".workshop").resolve("build");
    this.profile = profile;
  }

  /** Arguments: the workshop's folder, a Maven profile, and optionally the text for the stamp. */
  public static void main(String[] args) throws InterruptedException {
    Locale.setDefault(Locale.US);
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> ProcessHandle.current().descendants().forEach(ProcessHandle::destroy)));
    try {
      Build build = new Build(Path.of(args[0]), args[1]);
      build.update(args.length > 2 ? args[2] : build.ownStamp());
    } catch (IOException | UncheckedIOException e) {
      fail(
          "The workshop cannot be built in " + args[0] + ": " + e,
          "Check that you may write there, and that the disk has 1 GB free.");
    }
  }

  /** For a launcher that leaves the stamp to this class. */
  boolean isCurrent() throws IOException {
    return linesOf(build.resolve("stamp")).equals(List.of(ownStamp()));
  }

  private String ownStamp() {
    long files = 0;
    for (String name : inputs()) {
      files = 31 * files + name.hashCode() + root.resolve(name).toFile().lastModified();
    }
    return root + " " + System.getProperty("java.home") + " " + Runtime.version() + " " + files;
  }

  private void update(String stamp) throws IOException, InterruptedException {
    // For the launcher, where the system's temporary folder will not do.
    Files.createDirectories(build.resolve("tmp"));
    try (FileChannel lock = FileChannel.open(build.resolve("lock"), CREATE, WRITE)) {
      if (lock.tryLock() == null) {
        System.err.println("Waiting for another command to finish building the workshop...");
        lock.lock();
      }
      discardUnfinishedBuild();
      new PendingUpdate(root).finish();
      // Written first, so that a file saved during the build is newer than the stamp.
      Path nextStamp = Files.writeString(build.resolve("stamp.next"), stamp + "\n");
      List<String> sources = checksums();
      Path builtFrom = build.resolve(profile + ".sources");
      if (!linesOf(builtFrom).equals(sources)) {
        Files.writeString(build.resolve("stamp"), "");
        runMaven(builtFrom, sources);
      }
      requireJars();
      if (profile.equals(USUAL_PROFILE)) {
        Files.move(nextStamp, build.resolve("stamp"), REPLACE_EXISTING);
      }
    }
  }

  /** Maven would take a half-written jar or class for an up-to-date one. */
  private void discardUnfinishedBuild() throws IOException {
    Path marker = build.resolve("unfinished");
    if (!Files.exists(marker)) {
      return;
    }
    List<String> maven = linesOf(marker);
    ProcessHandle.allProcesses()
        .filter(process -> maven.contains(identity(process)))
        .flatMap(process -> Stream.concat(process.descendants(), Stream.of(process)))
        .forEach(ProcessHandle::destroyForcibly);
    delete(build.resolveSibling("maven"));
    // With no network, jars that Maven has not touched could not be replaced.
    if (!maven.contains(jars())) {
      delete(build.resolve("lib"));
      forgetSources();
    }
    Files.delete(marker);
  }

  static void delete(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(Files.createDirectories(folder))) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
  }

  private static String identity(ProcessHandle process) {
    return process.pid() + " " + process.info().startInstant();
  }

  private void forgetSources() throws IOException {
    try (var lists = Files.newDirectoryStream(build, "*.sources")) {
      for (Path list : lists) {
        Files.delete(list);
      }
    }
  }

  /** A line for each input, the same on every platform, so that a bundle is current anywhere. */
  private List<String> checksums() throws IOException {
    List<String> lines = new ArrayList<>();
    for (String name : inputs()) {
      CRC32 checksum = new CRC32();
      checksum.update(Files.readAllBytes(root.resolve(name)));
      lines.add(checksum.getValue() + " " + name);
    }
    return lines;
  }

  private List<String> inputs() {
    List<String> modules = new ArrayList<>(List.of("test-data-generator"));
    modules.addAll(children("tooling"));
    if (profile.equals(USUAL_PROFILE)) {
      modules.remove("tooling/benchmarks");
    } else {
      modules.add("proposed-solutions");
      modules.addAll(children("proposed-solutions"));
    }
    List<String> files = new ArrayList<>(List.of("pom.xml"));
    for (String module : modules) {
      addFiles(module + "/pom.xml", files);
      addFiles(module + "/src/main", files);
    }
    files.sort(null);
    return files;
  }

  private void addFiles(String name, List<String> files) {
    if (root.resolve(name).toFile().isFile()) {
      files.add(name);
    } else {
      children(name).forEach(child -> addFiles(child, files));
    }
  }

  /** Without hidden files, which Finder and editors create. */
  private List<String> children(String folder) {
    String[] names = root.resolve(folder).toFile().list((parent, name) -> !name.startsWith("."));
    return names == null ? List.of() : Stream.of(names).map(name -> folder + "/" + name).toList();
  }

  private void runMaven(Path builtFrom, List<String> sources)
      throws IOException, InterruptedException {
    String undo = changedFile(linesOf(builtFrom), sources);
    String mvn = File.separatorChar == '/' ? "mvn" : "mvn.cmd";
    ProcessBuilder command =
        new ProcessBuilder(mvn, "-B", "-Dlauncher", "-P" + profile, "-T1C", "package");
    command.directory(root.toFile()).redirectErrorStream(true);
    command.environment().put("JAVA_HOME", System.getProperty("java.home"));
    String jarsBefore = jars();
    Process maven;
    try {
      maven = command.start();
    } catch (IOException e) {
      fail(
          "Maven builds the workshop, and there is no mvn on PATH.",
          "Install it (sdk install maven, brew install maven, or maven.apache.org)." + undo);
      return;
    }
    Path marker =
        Files.write(build.resolve("unfinished"), List.of(identity(maven.toHandle()), jarsBefore));
    System.err.println("Building the workshop. The first time, this downloads Kafka.");
    Path log = build.resolve("maven.log");
    List<String> errors = MavenProgress.follow(maven, log);
    if (maven.waitFor() == 0) {
      Files.write(root.resolve(LIST_OF_JARS), children(LIB));
      Files.write(builtFrom, sources);
      Files.delete(marker);
      return;
    }
    // With its jars untouched the last build still holds, and undoing an edit needs no network.
    if (!jars().equals(jarsBefore)) {
      forgetSources();
    }
    if (!remedy(errors).equals(DISK_IS_FULL)) {
      Files.delete(marker);
    }
    errors.stream().limit(ERROR_LINES_SHOWN).forEach(System.err::println);
    fail("The build failed. Maven's whole output is in " + log, remedy(errors) + undo);
  }

  private static String remedy(List<String> errors) {
    String all = String.join(" ", errors);
    if (all.matches("(?i).*(no space left|not enough space).*")) {
      return DISK_IS_FULL;
    }
    if (all.contains("used by another process")) {
      return "Windows cannot replace a jar in use. Stop your programs, and: ./workshop cluster down";
    }
    return all.matches("(?i).*(not transfer|be resolved).*")
        ? "A download failed. Check the network and try again: what has arrived is kept."
        : "Undo any change outside exercises/ and try again.";
  }

  /** A further line for the remedy, where a single edit is the only reason for a build. */
  private static String changedFile(List<String> before, List<String> now) {
    List<String> changed = now.stream().filter(line -> !before.contains(line)).toList();
    return changed.size() != 1
        ? ""
        : "\nSince the last build, this file has changed: " + changed.get(0).split(" ", 2)[1];
  }

  private String jars() {
    return children(LIB).stream()
        .map(jar -> jar + root.resolve(jar).toFile().lastModified())
        .sorted()
        .collect(Collectors.joining(" "));
  }

  /** A bundle may have been unpacked or copied only in part. */
  private void requireJars() throws IOException {
    List<String> names = new ArrayList<>(linesOf(root.resolve(LIST_OF_JARS)));
    names.add(LIST_OF_JARS);
    for (String name : names) {
      if (!Files.exists(root.resolve(name))) {
        fail(
            "The workshop was built, but " + name + " is missing.",
            "Replace " + build + " with a bundle's, or, with Maven and a network, delete it.");
      }
    }
  }

  private static List<String> linesOf(Path file) throws IOException {
    return Files.exists(file) ? Files.readAllLines(file) : List.of();
  }

  private static void fail(String cause, String remedy) {
    System.err.println(cause);
    System.err.println(remedy);
    System.exit(2);
  }

  /** Shows how far Maven is, and which download it is waiting for. */
  private static final class MavenProgress {
    private static final Pattern MODULE = Pattern.compile("Building .*\\[\\d+/(\\d+)]");
    private static final Pattern DOWNLOAD =
        Pattern.compile("Download(ing|ed) from .*/(\\S+\\.jar)");
    private static final int SECONDS_BETWEEN_REPORTS = 5;

    private final Queue<String> awaited = new ConcurrentLinkedQueue<>();
    private volatile String counts = "starting Maven";
    private int downloads;
    private int modules;
    private String allModules = "?";

    /** Keeps Maven's output in the log, and returns its error lines. */
    @SuppressWarnings("FutureReturnValueIgnored") // Printing a line has no result.
    static List<String> follow(Process maven, Path log) throws IOException {
      MavenProgress progress = new MavenProgress();
      List<String> errors = new ArrayList<>();
      ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
      timer.scheduleWithFixedDelay(
          progress::report, SECONDS_BETWEEN_REPORTS, SECONDS_BETWEEN_REPORTS, TimeUnit.SECONDS);
      try (BufferedReader output = maven.inputReader();
          PrintWriter copy = new PrintWriter(Files.newBufferedWriter(log))) {
        for (String line = output.readLine(); line != null; line = output.readLine()) {
          copy.println(line);
          progress.note(line);
          if (line.contains("[ERROR]")) {
            errors.add(line);
          }
        }
      } finally {
        timer.shutdownNow();
      }
      return errors;
    }

    private void note(String line) {
      Matcher module = MODULE.matcher(line);
      Matcher download = DOWNLOAD.matcher(line);
      boolean startsModule = module.find();
      if (startsModule) {
        modules++;
        allModules = module.group(1);
      } else if (!download.find()) {
        return;
      } else if (download.group(1).equals("ing")) {
        awaited.add(download.group(2));
      } else {
        awaited.removeIf(download.group(2)::equals);
        downloads++;
      }
      counts =
          "module %d of %s%s"
              .formatted(
                  modules, allModules, downloads == 0 ? "" : ", " + downloads + " jars downloaded");
      if (startsModule && modules == 1) {
        report();
      }
    }

    private void report() {
      String oldest = awaited.peek();
      System.err.println("  " + counts + (oldest == null ? "" : ", fetching " + oldest));
    }
  }
}
