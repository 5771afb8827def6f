package workshop.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;

/** A command that is left running in a terminal, and may serve HTTP. Closing it is Ctrl-C. */
final class OpenTerminal implements AutoCloseable {
  static final ConditionFactory SOON =
      await().pollInterval(Duration.ofMillis(50)).atMost(Duration.ofSeconds(60));

  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private static final String ADDRESS = "http://127\\.0\\.0\\.1:[0-9]+";

  private final Running running;

  OpenTerminal(ProcessBuilder command) {
    running = new Running(command, "");
  }

  String output() {
    return running.output();
  }

  /**
   * Waits for text that matches, and returns it. Fails immediately if the command ends without it.
   */
  String awaitOutput(String regex) {
    Pattern pattern = Pattern.compile(regex);
    Runnable printed = () -> assertThat(output()).containsPattern(pattern);
    SOON.untilAsserted(() -> {
      if (!running.hasEnded()) {
        printed.run();
      }
    });
    printed.run();
    return pattern.matcher(output()).results().findFirst().orElseThrow().group();
  }

  /** Its own, and those of the processes that it started. */
  List<String> commandLines() {
    return Stream.concat(Stream.of(running.handle()), running.handle().descendants())
        .flatMap(each -> each.info().commandLine().stream())
        .toList();
  }

  HttpResponse<String> get(String path) throws IOException, InterruptedException {
    return call("GET", path, "");
  }

  /** Sends a request to the address that the command has printed. */
  HttpResponse<String> call(String method, String path, String json)
      throws IOException, InterruptedException {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(awaitOutput(ADDRESS) + path))
            .header("Content-Type", "application/json")
            .method(method, BodyPublishers.ofString(json))
            .timeout(Duration.ofSeconds(30))
            .build();
    return HTTP.send(request, BodyHandlers.ofString());
  }

  void kill() {
    running.kill();
  }

  @Override
  public void close() {
    running.handle().destroy();
    try {
      SOON.until(running::hasEnded);
    } finally {
      running.handle().descendants().forEach(ProcessHandle::destroyForcibly);
      running.kill();
    }
  }
}
