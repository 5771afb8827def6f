package workshop.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import workshop.checks.harness.ProgramLauncher;
import workshop.workspace.StateFiles;
import workshop.workspace.Wait;

/** The Users API or kcache, in a JVM that has no flag but a heap limit. */
final class CacheProcess implements AutoCloseable {
  private static final Wait TO_LOAD = new Wait(Duration.ofMinutes(5));

  private final Path output;
  private final Process process;
  private final long startNanos;

  private CacheProcess(Sandbox sandbox, ProcessBuilder command) throws IOException {
    Path folder = sandbox.newFolder();
    output = folder.resolve("output.txt");
    command.directory(folder.toFile()).redirectErrorStream(true).redirectOutput(output.toFile());
    startNanos = System.nanoTime();
    process = sandbox.start(command);
  }

  static CacheProcess usersApi(Sandbox sandbox, SeededUsers users, int port) throws IOException {
    ProcessBuilder command = java(sandbox, "07-users-api-solution", "workshop.usersapi.UsersApi");
    command.environment().put("KAFKA_BOOTSTRAP_SERVERS", users.servers());
    command.environment().put("WORKSHOP_HTTP_PORT", Integer.toString(port));
    return new CacheProcess(sandbox, command);
  }

  static CacheProcess kcache(Sandbox sandbox, SeededUsers users) throws IOException {
    ProcessBuilder command = java(sandbox, "workshop-benchmarks", KcachePeer.class.getName());
    command.command().add(users.servers());
    return new CacheProcess(sandbox, command);
  }

  /** Waits until it has printed all of these, and returns the seconds since its launch. */
  double awaitOutput(String... texts) {
    TO_LOAD.until(() -> hasPrinted(texts) || !process.isAlive());
    double seconds = (System.nanoTime() - startNanos) / 1e9;
    if (!hasPrinted(texts)) {
      throw Sandbox.failure("Waiting for " + List.of(texts), output);
    }
    return seconds;
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }

  private boolean hasPrinted(String... texts) {
    return Stream.of(texts).allMatch(StateFiles.read(output)::contains);
  }

  private static ProcessBuilder java(Sandbox sandbox, String artifactId, String mainClass) {
    String jar = sandbox.workspace().jar(artifactId).toString();
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    List<String> words = new ArrayList<>(List.of(java, "-Xmx6g", "-cp", jar, mainClass));
    return ProgramLauncher.isolate(new ProcessBuilder(words));
  }
}
