package workshop.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import workshop.checks.course.Course;
import workshop.checks.course.Exercise;
import workshop.checks.course.Stub;
import workshop.support.SetupException;
import workshop.support.ShellWords;
import workshop.workspace.StateFiles;

/** From a fresh copy to its first verdict, beside the release that built everything first. */
record FirstRunBenchmark(Kind kind) implements Benchmark {
  private static final String RELEASE = "e8c0656";
  private static final int RUNS = 3;

  enum Kind {
    CHECK("the time of a first ./workshop check 1", "check 1"),
    GUIDED("the time of a first ./workshop", ""),
    DOWNLOAD("what a first check downloads into an empty Maven repository", "check 1");

    private final String description;
    private final String arguments;

    Kind(String description, String arguments) {
      this.description = description;
      this.arguments = arguments;
    }
  }

  private record Seconds(double toVerdict, double toExit) {}

  @Override
  public String name() {
    return "first-run-" + kind.name().toLowerCase(Locale.ROOT);
  }

  @Override
  public String description() {
    return kind.description + ", beside commit " + RELEASE;
  }

  @Override
  public List<Comparison> run(Sandbox sandbox) throws Exception {
    Path release = sandbox.newFolder().resolve("release.tar");
    export(sandbox, release);
    if (kind == Kind.DOWNLOAD) {
      double ours = megabytes(sandbox, ours(sandbox));
      double theirs = megabytes(sandbox, unpacked(sandbox, release));
      return List.of(
          new Comparison(
              "first run: download", Unit.MEGABYTES, ours, theirs, new Target.Under(110)));
    }
    SideBySide<Seconds> runs =
        SideBySide.measure(
            RUNS,
            () -> firstRun(sandbox, ours(sandbox)),
            () -> firstRun(sandbox, unpacked(sandbox, release)));
    String name = "first " + ("./workshop " + kind.arguments).strip();
    return List.of(
        runs.compare(name + ": verdict", Unit.SECONDS, Seconds::toVerdict, new Target.Times(2.5)),
        runs.compare(name + ": exit", Unit.SECONDS, Seconds::toExit, new Target.Times(1)));
  }

  private static void export(Sandbox sandbox, Path tar) throws InterruptedException {
    ProcessBuilder git = new ProcessBuilder("git", "archive", "--output", tar.toString(), RELEASE);
    try {
      sandbox.run(git.directory(sandbox.workspace().root().toFile()));
    } catch (IOException | SetupException e) {
      throw new SetupException(
          "The baseline of first-run is commit " + RELEASE + ", and git cannot read it here.",
          "Install git, and run this in a clone that has the whole history.");
    }
  }

  private static Path unpacked(Sandbox sandbox, Path tar) throws IOException, InterruptedException {
    Path root = sandbox.newFolder();
    sandbox.run(new ProcessBuilder("tar", "-xf", tar.toString()).directory(root.toFile()));
    return root;
  }

  private static Path ours(Sandbox sandbox) throws IOException {
    Path root = sandbox.copyOfCheckout();
    Exercise first = Course.in(root).find("1");
    Stub.of(first).writeTo(first.folder());
    return root;
  }

  private double megabytes(Sandbox sandbox, Path root) throws IOException, InterruptedException {
    // Relative, because Maven splits this file at spaces.
    Files.writeString(root.resolve(".mvn/maven.config"), "-Dmaven.repo.local=repository");
    firstRun(sandbox, root);
    try (Stream<Path> files = Files.walk(root.resolve("repository"))) {
      return files.filter(Files::isRegularFile).mapToLong(file -> file.toFile().length()).sum()
          / 1e6;
    }
  }

  private Seconds firstRun(Sandbox sandbox, Path root) throws IOException, InterruptedException {
    StringBuilder printed = new StringBuilder();
    long start = System.nanoTime();
    long verdict = start;
    Process process = sandbox.start(workshop(sandbox, root, kind.arguments));
    try (BufferedReader output = process.inputReader(UTF_8)) {
      for (String line = output.readLine(); line != null; line = output.readLine()) {
        printed.append(line).append('\n');
        if (line.endsWith(" does not pass yet.")) {
          verdict = System.nanoTime();
        }
      }
    }
    process.waitFor();
    long exit = System.nanoTime();
    if (verdict == start || !printed.toString().contains("Step 1 is next")) {
      StateFiles.write(root.resolve("output.txt"), printed.toString());
      throw Sandbox.failure("The first run", root.resolve("output.txt"));
    }
    sandbox.run(workshop(sandbox, root, "cluster down --volumes"));
    return new Seconds((verdict - start) / 1e9, (exit - start) / 1e9);
  }

  private static ProcessBuilder workshop(Sandbox sandbox, Path root, String arguments) {
    return sandbox
        .launcher(
            root.resolve("workshop").toString(), ShellWords.split(arguments).toArray(String[]::new))
        .directory(root.toFile())
        .redirectErrorStream(true);
  }
}
