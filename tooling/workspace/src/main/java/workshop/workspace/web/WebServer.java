package workshop.workspace.web;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import workshop.support.Port;
import workshop.support.Problems;
import workshop.support.SetupException;

/** The JDK's HTTP server, with the headers and limits that each of the workshop's pages needs. */
public final class WebServer implements AutoCloseable {
  /** No script runs but our own files, and nothing is loaded from elsewhere. */
  private static final String POLICY =
      "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline';"
          + " base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

  private static final int BACKLOG = 512;

  /** An {@link IllegalArgumentException} is answered with its message, as a bad request. */
  public interface Handler {
    Reply answer(Request request) throws IOException;
  }

  private final HttpServer server;
  private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();

  /**
   * Takes the port, and answers nothing yet.
   *
   * @param command the command of {@code ./workshop} that this serves
   * @param port 0 for any that is free
   */
  public WebServer(String command, InetAddress address, int port) {
    // Otherwise each reply waits 40 ms for the acknowledgement of its own headers.
    System.setProperty("sun.net.httpserver.nodelay", "true");
    // A sender that has gone silent must not keep its connection.
    System.setProperty("sun.net.httpserver.maxReqTime", "10");
    System.setProperty("sun.net.httpserver.maxReqHeaderSize", "65536");
    System.setProperty("jdk.httpserver.maxConnections", "1000");
    try {
      server = HttpServer.create(new InetSocketAddress(address, port), BACKLOG);
    } catch (IOException | IllegalArgumentException e) {
      throw new SetupException(
          "The " + command + " cannot listen on port " + port + ": " + e.getMessage() + ".",
          "Choose another, such as: ./workshop " + command + " --port 18080");
    }
    server.setExecutor(threads);
  }

  /** For a page with no secret, which only reads, and only for this machine's user. */
  public void serveLocally(Handler handler) {
    serve(request -> {
      // Another site can point its own name at loopback, and would then be our origin.
      if (!request.header("Host").matches("(?i)(localhost|127\\.0\\.0\\.1)(:[0-9]+)?")) {
        return Reply.text(403, "Open this page as " + localUrl());
      }
      return request.method().matches("GET|HEAD")
          ? handler.answer(request)
          : Reply.text(405, "This page is read-only.");
    });
  }

  public void serve(Handler handler) {
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            send(answer(handler, new Request(exchange)), exchange);
          }
        });
    server.start();
  }

  public int port() {
    return server.getAddress().getPort();
  }

  public String localUrl() {
    return "http://" + Port.LOOPBACK + ":" + port() + "/";
  }

  private static Reply answer(Handler handler, Request request) {
    try {
      return handler.answer(request);
    } catch (IllegalArgumentException e) {
      return Reply.text(400, String.valueOf(e.getMessage()));
    } catch (IOException | RuntimeException e) {
      return Reply.text(500, Problems.explain(e));
    }
  }

  private static void send(Reply reply, HttpExchange exchange) throws IOException {
    Headers headers = exchange.getResponseHeaders();
    headers.set("Content-Type", reply.type());
    headers.set("Content-Security-Policy", POLICY);
    headers.set("X-Content-Type-Options", "nosniff");
    headers.set("Referrer-Policy", "no-referrer");
    headers.set("Cache-Control", "no-store");
    boolean empty = reply.body().length == 0 || exchange.getRequestMethod().equals("HEAD");
    exchange.sendResponseHeaders(reply.status(), empty ? -1 : reply.body().length);
    if (!empty) {
      exchange.getResponseBody().write(reply.body());
    }
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdown();
  }
}
