package workshop.schemaregistry.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import workshop.support.Port;
import workshop.support.RegistryConnection;
import workshop.support.RegistryConnection.Answer;

/** Passes a program's requests on to the real registry, and notes them. It can play an outage. */
final class RegistryProxy implements AutoCloseable {
  private static final int MAX_NOTED = 10_000;

  static {
    // Otherwise each answer waits 40 ms for the acknowledgement of its own headers.
    System.setProperty("sun.net.httpserver.nodelay", "true");
  }

  record Request(String method, String path, String body, int status) {}

  private final RegistryConnection registry;
  private final HttpServer server;
  private final Queue<Request> requests = new ConcurrentLinkedQueue<>();
  private volatile boolean down;

  RegistryProxy(RegistryConnection registry) {
    this.registry = registry;
    try {
      server = HttpServer.create(new InetSocketAddress(Port.LOOPBACK_ADDRESS, 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.createContext("/", this::forward);
    server.start();
  }

  String url() {
    return "http://" + Port.LOOPBACK + ":" + server.getAddress().getPort();
  }

  void setDown(boolean down) {
    this.down = down;
  }

  /** Those since the last call of {@link #forget}. */
  List<Request> requests() {
    return List.copyOf(requests);
  }

  void forget() {
    requests.clear();
  }

  private void forward(HttpExchange exchange) throws IOException {
    try (exchange) {
      String method = exchange.getRequestMethod();
      String path = exchange.getRequestURI().toString();
      String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
      Answer answer =
          down
              ? new Answer(HttpURLConnection.HTTP_UNAVAILABLE, "{\"message\":\"an outage\"}")
              : registry.call(method, path, body);
      if (requests.size() < MAX_NOTED) {
        requests.add(new Request(method, path, body, answer.status()));
      }
      byte[] bytes = answer.body().getBytes(UTF_8);
      exchange.sendResponseHeaders(answer.status(), bytes.length == 0 ? -1 : bytes.length);
      exchange.getResponseBody().write(bytes);
    }
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
