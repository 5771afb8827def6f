package workshop.usersapi.it;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import workshop.support.Port;
import workshop.workspace.FreePorts;
import workshop.workspace.Jvm;
import workshop.workspace.StateFiles;
import workshop.workspace.Workspace;

/** The solution, running as a process of its own, and a client of it. */
final class Instance implements AutoCloseable {
  static final HttpClient HTTP =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .build();
  private static final Duration PATIENCE = Duration.ofSeconds(45);

  private final int port = FreePorts.range();
  private final String host;
  private final Path output;
  private final Process process;

  Instance(Topic topic, Jvm jvm, Map<String, String> variables) throws IOException {
    host = variables.getOrDefault("WORKSHOP_HTTP_HOST", Port.LOOPBACK);
    output = Files.createTempFile("users-api", ".log");
    ProcessBuilder command = topic.aimedAt(jvm.running("workshop.usersapi.UsersApi", List.of()));
    command.environment().put("WORKSHOP_HTTP_PORT", String.valueOf(port));
    command.environment().putAll(variables);
    process = command.redirectErrorStream(true).redirectOutput(output.toFile()).start();
  }

  static Instance on(Topic topic) throws IOException {
    return new Instance(topic, jvm().quickStart(), Map.of());
  }

  static Jvm jvm() {
    // A solution's libraries are not copied beside its jar.
    String[] libraries = System.getProperty("java.class.path").split(File.pathSeparator);
    return new Jvm(Workspace.current(), "07-users-api-solution")
        .alsoOnClassPath(Stream.of(libraries).map(Path::of).toList());
  }

  static ConditionFactory eventually() {
    return Awaitility.await()
        .atMost(PATIENCE)
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(20));
  }

  /** Returns at the first 200 from /healthz, so that a test sees what the first caller would. */
  Instance ready() {
    eventually().until(() -> !process.isAlive() || isHealthy());
    assertThat(process.isAlive()).as(this::output).isTrue();
    return this;
  }

  boolean isHealthy() {
    return call(request("GET", "/healthz", ""))
        .handle((answer, unanswered) -> answer != null && answer.status() == 200)
        .join();
  }

  JsonNode health() {
    return get("/healthz").json();
  }

  List<JsonNode> users() {
    return get("/users").expect(200).json().valueStream().toList();
  }

  Answer get(String path) {
    return send("GET", path, "");
  }

  Answer send(String method, String path, String body) {
    return call(request(method, path, body)).join();
  }

  HttpRequest.Builder request(String method, String path, String body) {
    return HttpRequest.newBuilder(URI.create("http://" + host + ":" + port + path))
        .timeout(PATIENCE)
        .header("Content-Type", "application/json")
        .method(method, body.isEmpty() ? BodyPublishers.noBody() : BodyPublishers.ofString(body));
  }

  CompletableFuture<Answer> call(HttpRequest.Builder request) {
    long start = System.nanoTime();
    return HTTP.sendAsync(request.build(), BodyHandlers.ofString())
        .thenApply(response -> new Answer(response, Duration.ofNanos(System.nanoTime() - start)));
  }

  int port() {
    return port;
  }

  String output() {
    try {
      return Files.readString(output);
    } catch (IOException e) {
      throw new AssertionError(e);
    }
  }

  void awaitOutput(String text) {
    eventually().untilAsserted(() -> assertThat(output()).contains(text));
  }

  void closeInput() throws IOException {
    process.getOutputStream().close();
  }

  int exitStatus() throws InterruptedException {
    assertThat(process.waitFor(PATIENCE.toSeconds(), SECONDS)).as(this::output).isTrue();
    return process.exitValue();
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
    StateFiles.delete(output);
  }
}
