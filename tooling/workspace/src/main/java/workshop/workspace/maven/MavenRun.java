package workshop.workspace.maven;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import workshop.support.Platform;
import workshop.support.Processes;
import workshop.support.SetupException;
import workshop.support.TerminalText;
import workshop.workspace.Wait;

/**
 * One start of Maven. It would wait for half an hour on a network that hangs, so it first gets
 * seconds, and its usual time only once the network has been seen to answer.
 */
final class MavenRun {
  private static final Wait TO_DOWNLOAD = new Wait(Duration.ofHours(1));
  private static final Duration FOR_THE_FIRST_POM = Duration.ofSeconds(5);
  private static final String READ_TIMEOUT = "aether.transport.http.requestTimeout";

  /** With no retry and no list of prefixes, only one request has to time out. */
  private static final List<String> SHORT_TIMEOUTS =
      List.of(
          "-D" + READ_TIMEOUT + "=4000",
          "-Daether.transport.http.connectTimeout=4000",
          "-Daether.transport.http.retryHandler.count=0",
          "-Daether.remoteRepositoryFilter.prefixes=false");

  private static final int MAX_ERROR_SHOWN = 400;
  private static final Pattern DOWNLOAD =
      Pattern.compile("Downloading from .*/(\\S+\\.(?:jar|gz|zip))");

  /** The reason follows the repository's URL, which may have a password. */
  private static final Pattern NO_TRANSFER =
      Pattern.compile("Could not transfer .*? from/to \\S+ \\(\\S*\\): (.*?)(?: -> \\[Help.*)?$");

  private final Fetching fetching;
  private final List<String> errors = new CopyOnWriteArrayList<>();
  private volatile @Nullable String networkFailure;
  private volatile @Nullable Long firstPomAskedAt;
  private volatile boolean networkAnswered;

  private MavenRun(Fetching fetching) {
    this.fetching = fetching;
  }

  /** Throws unless Maven succeeds with that project. Messages name the module. */
  static void require(
      Path root, Path project, Path module, List<String> arguments, Fetching fetching) {
    Path pom = root.relativize(module).resolve("pom.xml");
    boolean hasOwnTimeout = System.getenv().getOrDefault("MAVEN_ARGS", "").contains(READ_TIMEOUT);
    MavenRun run = new MavenRun(fetching);
    Process maven = start(root, project, arguments, hasOwnTimeout, pom);
    fetching
        .progress()
        .accept("Fetching the libraries of " + module.getFileName() + ". This is done once.");
    boolean succeeded = run.succeeds(maven, hasOwnTimeout);
    if (!succeeded && !hasOwnTimeout && run.networkAnswered && run.networkFailure != null) {
      run = new MavenRun(fetching);
      succeeded = run.succeeds(start(root, project, arguments, true, pom), true);
    }
    if (!succeeded) {
      throw run.failure(pom);
    }
  }

  private static Process start(
      Path root, Path project, List<String> arguments, boolean patient, Path pom) {
    ProcessBuilder command =
        new ProcessBuilder(
            Platform.IS_WINDOWS ? "mvn.cmd" : "mvn",
            "-B",
            // Otherwise a download that has failed is not tried again until tomorrow.
            "-U",
            "-f",
            root.relativize(project).toString(),
            "-Dlauncher");
    command.command().addAll(patient ? List.of() : SHORT_TIMEOUTS);
    command.command().addAll(arguments);
    command.directory(root.toFile()).redirectErrorStream(true);
    command.environment().put("JAVA_HOME", System.getProperty("java.home"));
    try {
      return command.start();
    } catch (IOException e) {
      throw new SetupException(
          "Maven fetches the libraries of " + pom + ", and there is no mvn on PATH.",
          "Install it (sdk install maven, brew install maven, or maven.apache.org).");
    }
  }

  private boolean succeeds(Process maven, boolean patient) {
    CompletableFuture<Void> output =
        CompletableFuture.runAsync(() -> maven.inputReader().lines().forEach(this::note));
    try {
      boolean inTime =
          TO_DOWNLOAD.until(() ->
              output.isDone() || fetching.cancelled().getAsBoolean() || (!patient && isStuck()));
      if (fetching.cancelled().getAsBoolean()) {
        throw new CancellationException();
      }
      if (output.isDone()) {
        return maven.onExit().join().exitValue() == 0;
      }
      networkFailure = inTime ? "the network does not answer" : "it took more than an hour";
      return false;
    } finally {
      Processes.kill(maven.toHandle());
    }
  }

  /** Maven's timeouts do not cover the look-up of a host name. */
  private boolean isStuck() {
    Long askedAt = firstPomAskedAt;
    return !networkAnswered
        && askedAt != null
        && System.nanoTime() - askedAt > FOR_THE_FIRST_POM.toNanos();
  }

  private void note(String line) {
    Matcher download = DOWNLOAD.matcher(line);
    if (download.find()) {
      fetching.progress().accept("  fetching " + TerminalText.printable(download.group(1)));
      // A large file may take long.
      firstPomAskedAt = null;
    } else if (line.matches(".*Downloading from .*\\.pom") && firstPomAskedAt == null) {
      firstPomAskedAt = System.nanoTime();
    } else if (line.contains("Downloaded from")) {
      networkAnswered = true;
    } else if (line.matches(".*\\[(ERROR|FATAL)].*")) {
      errors.add(line.replaceAll("^.*\\[(ERROR|FATAL)]\\s*", ""));
      NO_TRANSFER.matcher(line).results().forEach(reason -> networkFailure = reason.group(1));
    }
  }

  private SetupException failure(Path pom) {
    String reason = networkFailure;
    String said =
        reason == null
            ? String.join(" ", errors.stream().limit(2).toList())
            : "a download failed (" + reason + ").";
    return new SetupException(
        "Maven cannot get the libraries of %s: %s"
            .formatted(
                pom,
                TerminalText.printable(
                    said.substring(0, Math.min(said.length(), MAX_ERROR_SHOWN)))),
        reason == null
            ? "Fix that file, or check the network, and try again."
            : "Check the network and try again, or use a bundle. For a proxy or a slow network, see docs/reference/troubleshooting.md.");
  }
}
