package workshop.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import workshop.checks.course.Course;
import workshop.checks.course.Exercise;
import workshop.checks.course.Reset;
import workshop.checks.course.Stub;
import workshop.checks.course.Syllabus;
import workshop.checks.harness.ProgramLauncher;
import workshop.cluster.Clusters;
import workshop.cluster.LocalCluster;
import workshop.workspace.FreePorts;
import workshop.workspace.Jvm;
import workshop.workspace.SourceTree;
import workshop.workspace.StateFiles;
import workshop.workspace.Workspace;

/** A copy of the workshop as in a ZIP download: untouched stubs, no git, and ports of its own. */
public final class Checkout implements AutoCloseable {
  public record Result(int status, String output) {
    public String ofSuccess() {
      assertThat(status).as(output).isZero();
      return output;
    }
  }

  final Workspace workspace;
  public final int port = FreePorts.range();
  private boolean ownsFolder;

  public Checkout(Path folder) {
    Workspace original = Workspace.current();
    // Otherwise the first command of some test would make them, and say so.
    new ClassArchives(original).makeFirst();
    workspace = new Workspace(folder, folder.resolve(".workshop"), original.build());
    SourceTree.copy(original.root(), folder);
    StateFiles.delete(folder.resolve(Syllabus.USUAL_FILE));
    // The attendee who runs these tests may have filled in stubs.
    Workspace elsewhere = workspace.withState(folder.resolve("target"));
    Course.in(folder).exercises().forEach(exercise -> Reset.of(exercise, elsewhere));
  }

  /** A copy in its own folder, for a test's {@code @AutoClose} field. */
  static Checkout temporary() {
    try {
      Checkout checkout = new Checkout(Files.createTempDirectory("workshop").toRealPath());
      checkout.ownsFolder = true;
      return checkout;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Path root() {
    return workspace.root();
  }

  public Exercise exercise(String name) {
    return Course.in(root()).find(name);
  }

  /** Fills in the stub, as an attendee would. */
  void solve(String name) throws IOException {
    Stub.completed(exercise(name)).writeTo(exercise(name).folder());
  }

  /** ./workshop, on the jars that Maven has just built. */
  ProcessBuilder command(String... arguments) {
    return here(
        Jvm.asLaunched(workspace, Workshop.ARCHIVE)
            .running(Workshop.class.getName(), List.of(arguments)));
  }

  public ProcessBuilder here(ProcessBuilder command) {
    ProgramLauncher.isolate(command)
        .environment()
        .put("WORKSHOP_BROKER_PORT", Integer.toString(port));
    return command.directory(root().toFile()).redirectErrorStream(true);
  }

  Running start(String... arguments) {
    return new Running(command(arguments), "");
  }

  /** Runs a command that must succeed, and returns what it printed. */
  String succeed(String... arguments) {
    return run(arguments).ofSuccess();
  }

  Result run(String... arguments) {
    return run(command(arguments), "");
  }

  public static Result run(ProcessBuilder command, String input) {
    return new Running(command, input).result();
  }

  /** The folder with a node's data, log and process id. */
  Path node(String name) {
    int brokers = name.equals("broker") ? 1 : 3;
    return new LocalCluster(workspace, brokers, port).dataFolder(name).orElseThrow().getParent();
  }

  /** The JVMs that name this copy on their command lines. */
  public List<String> processes() {
    return jvms().map(Running::commandLineOf).toList();
  }

  private Stream<ProcessHandle> jvms() {
    return ProcessHandle.allProcesses()
        .filter(
            process -> Running.commandLineOf(process).contains("-Dworkshop.root=" + root() + " "));
  }

  public static void assertRefusal(Result result, String... parts) {
    assertThat(result.output()).contains(parts).doesNotContain("\tat ", "Exception");
    assertThat(result.output().lines()).hasSizeBetween(1, 3);
    assertThat(result.status()).isEqualTo(2);
  }

  public void assertNoProcessIsLeft() {
    await().atMost(Duration.ofSeconds(30)).untilAsserted(() -> assertThat(processes()).isEmpty());
  }

  /** Takes the cluster down, and fails the test if any other JVM of this copy stays. */
  @Override
  public void close() {
    new Clusters(workspace, port).downLocal(true);
    try {
      assertNoProcessIsLeft();
    } finally {
      jvms().forEach(ProcessHandle::destroyForcibly);
    }
    if (ownsFolder) {
      StateFiles.delete(root());
    }
  }
}
