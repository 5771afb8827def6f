package workshop.checks.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import workshop.support.Port;

/**
 * The other end of the {@link workshop.support.Service} that a program calls. A call that is left
 * unanswered holds the program at a known point, where the check can kill it or look around.
 */
public final class Collaborator implements AutoCloseable {
  /** A program that calls without end is refused from here on, so that memory stays bounded. */
  private static final int MAX_CALLS = 50_000;

  private static final int MAX_REQUEST_BYTES = 4096;

  static {
    // Otherwise each answer waits 40 ms for the acknowledgement of its own headers.
    System.setProperty("sun.net.httpserver.nodelay", "true");
  }

  /** One call. Any thread may settle it, once; later attempts do nothing. */
  public static final class Call {
    private final HttpExchange exchange;
    private final List<String> request;
    private final AtomicBoolean settled = new AtomicBoolean();

    private Call(HttpExchange exchange) throws IOException {
      this.exchange = exchange;
      String body = new String(exchange.getRequestBody().readNBytes(MAX_REQUEST_BYTES), UTF_8);
      this.request = List.of(body.split("\n", -1));
    }

    public List<String> request() {
      return request;
    }

    public void answer(String text) {
      settle(HttpURLConnection.HTTP_OK, text);
    }

    /** The program gets Service.Unavailable. */
    public void fail() {
      settle(HttpURLConnection.HTTP_UNAVAILABLE, "");
    }

    public boolean isWaiting() {
      return !settled.get();
    }

    private void settle(int status, String text) {
      if (settled.getAndSet(true)) {
        return;
      }
      byte[] body = text.getBytes(UTF_8);
      try (exchange) {
        exchange.sendResponseHeaders(status, body.length == 0 ? -1 : body.length);
        exchange.getResponseBody().write(body);
      } catch (IOException killed) {
        // The program is gone, which is often the point.
      }
    }
  }

  private final HttpServer server;
  private final List<Call> calls = new ArrayList<>();
  private Consumer<Call> part;

  public Collaborator(Consumer<Call> part) {
    this.part = part;
    try {
      server = HttpServer.create(new InetSocketAddress(Port.LOOPBACK_ADDRESS, 0), 200);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.createContext("/", exchange -> receive(new Call(exchange)));
    server.start();
  }

  public String url() {
    return "http://" + Port.LOOPBACK + ":" + server.getAddress().getPort() + "/";
  }

  /** Changes how calls are answered from now on. Those that are waiting stay so. */
  public synchronized void play(Consumer<Call> otherPart) {
    part = otherPart;
  }

  /** Every call so far, in order of arrival. */
  public synchronized List<Call> calls() {
    return List.copyOf(calls);
  }

  public List<Call> waiting() {
    return calls().stream().filter(Call::isWaiting).toList();
  }

  private synchronized void receive(Call call) {
    if (calls.size() == MAX_CALLS) {
      call.fail();
      return;
    }
    calls.add(call);
    part.accept(call);
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
