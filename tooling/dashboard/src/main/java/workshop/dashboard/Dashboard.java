package workshop.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import org.apache.kafka.common.TopicPartition;
import workshop.support.Port;
import workshop.support.Settings;
import workshop.support.SetupException;
import workshop.workspace.Workspace;

/** Serves the page and its data, read-only and on loopback. */
public final class Dashboard implements AutoCloseable {
  private static final Map<String, String> TYPES =
      Map.of("html", "text/html", "css", "text/css", "js", "text/javascript");

  /** One exercise, in the row of progress. */
  public record Exercise(String name, boolean done) {}

  private record Reply(int status, String type, String body) {
    static Reply text(int status, String body) {
      return new Reply(status, "text/plain", body);
    }
  }

  private final HttpServer server;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final ClusterPoller poller;
  private final Supplier<List<Exercise>> progress;
  private final ObjectMapper json;

  /** Port 0 means any that is free. */
  public Dashboard(
      Workspace workspace, Settings settings, int port, Supplier<List<Exercise>> progress) {
    // Otherwise each reply waits 40 ms for the acknowledgement of its own headers.
    System.setProperty("sun.net.httpserver.nodelay", "true");
    try {
      server = HttpServer.create(new InetSocketAddress(Port.LOOPBACK_ADDRESS, port), 0);
    } catch (IOException | IllegalArgumentException e) {
      throw new SetupException(
          "The dashboard cannot listen on port " + port + ": " + e.getMessage() + ".",
          "Choose another, such as: ./workshop dashboard --port 18080");
    }
    this.progress = progress;
    poller = new ClusterPoller(workspace, settings);
    json = new ObjectMapper();
    server.setExecutor(threads);
    server.createContext("/", this::serve);
    server.start();
  }

  public int port() {
    return server.getAddress().getPort();
  }

  public String url() {
    return "http://" + Port.LOOPBACK + ":" + port() + "/";
  }

  private void serve(HttpExchange exchange) throws IOException {
    try (exchange) {
      Reply reply;
      try {
        reply = answer(exchange);
      } catch (IllegalArgumentException e) {
        reply = Reply.text(400, String.valueOf(e.getMessage()));
      }
      Headers headers = exchange.getResponseHeaders();
      headers.set("Content-Type", reply.type() + "; charset=utf-8");
      headers.set(
          "Content-Security-Policy", "default-src 'self'; img-src data:; frame-ancestors 'none'");
      headers.set("X-Content-Type-Options", "nosniff");
      headers.set("Cache-Control", "no-store");
      byte[] body = reply.body().getBytes(UTF_8);
      boolean head = exchange.getRequestMethod().equals("HEAD");
      exchange.sendResponseHeaders(reply.status(), head ? -1 : body.length);
      if (!head) {
        exchange.getResponseBody().write(body);
      }
    }
  }

  private Reply answer(HttpExchange exchange) throws IOException {
    // Another site can point its own name at loopback, and would then be our origin.
    String host =
        String.valueOf(exchange.getRequestHeaders().getFirst("Host")).toLowerCase(Locale.ROOT);
    if (!host.matches("(localhost|127\\.0\\.0\\.1)(:[0-9]+)?")) {
      return Reply.text(403, "Open this page as " + url());
    }
    if (!exchange.getRequestMethod().matches("GET|HEAD")) {
      return Reply.text(405, "The dashboard is read-only.");
    }
    Query query = Query.parse(exchange.getRequestURI().getRawQuery());
    String path = String.valueOf(exchange.getRequestURI().getPath());
    return switch (path) {
      case "/api/picture" -> data(poller.picture(query.logRequest()));
      case "/api/progress" -> data(progress.get());
      case "/api/record" -> {
        Optional<RecordDetail> record =
            poller.record(
                new TopicPartition(query.topic(), query.partition()),
                query.offset(),
                query.withSchemas());
        yield record.isPresent()
            ? data(record.get())
            : Reply.text(404, "No record can be read at this offset now.");
      }
      default -> file(path.equals("/") ? "/index.html" : path);
    };
  }

  private Reply data(Object value) throws IOException {
    return new Reply(200, "application/json", json.writeValueAsString(value));
  }

  private static Reply file(String path) throws IOException {
    String type =
        path.matches("/[a-z]+\\.[a-z]+") ? TYPES.get(path.substring(path.indexOf('.') + 1)) : null;
    try (InputStream file =
        type == null ? null : Dashboard.class.getResourceAsStream("page" + path)) {
      return type == null || file == null
          ? Reply.text(404, "There is no such page.")
          : new Reply(200, type, new String(file.readAllBytes(), UTF_8));
    }
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdown();
    poller.close();
  }
}
