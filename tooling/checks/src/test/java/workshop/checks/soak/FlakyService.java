package workshop.checks.soak;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import workshop.support.Port;

/**
 * The service that a solution calls: slow on some calls, and failing on others. It uses plain
 * sockets, because the JDK's HTTP server would cost as much time as the solution.
 */
public final class FlakyService implements AutoCloseable {
  public static final int NEVER = Integer.MAX_VALUE;

  private static final Duration SLOW_CALL = Duration.ofMillis(150);
  private static final String LENGTH = "Content-Length: ";

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final AtomicInteger calls = new AtomicInteger();
  private final AtomicInteger failures = new AtomicInteger();
  private final Function<List<String>, String> effect;
  private final ServerSocket server;
  private volatile int failedCallEvery = NEVER;
  private volatile int slowCallEvery = NEVER;

  FlakyService(Function<List<String>, String> effect) {
    this.effect = effect;
    try {
      server = new ServerSocket(0, 0, Port.LOOPBACK_ADDRESS);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    threads.submit(this::acceptAndServe);
  }

  String url() {
    return "http://" + Port.LOOPBACK + ":" + server.getLocalPort() + "/";
  }

  /** From now on, one in so many calls fails, and one in so many takes 150 ms. */
  public void play(int failedCallEvery, int slowCallEvery) {
    this.failedCallEvery = failedCallEvery;
    this.slowCallEvery = slowCallEvery;
  }

  public int failures() {
    return failures.get();
  }

  /** Ends when the program or this service closes its socket. The requests are ASCII. */
  private Void acceptAndServe() throws IOException {
    try (Socket socket = server.accept()) {
      threads.submit(this::acceptAndServe);
      var input = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
      int length = 0;
      for (String header = input.readLine(); header != null; header = input.readLine()) {
        if (header.startsWith(LENGTH)) {
          length = Integer.parseInt(header.substring(LENGTH.length()));
        } else if (header.isEmpty()) {
          StringBuilder body = new StringBuilder();
          while (body.length() < length) {
            int next = input.read();
            if (next < 0) {
              return null;
            }
            body.append((char) next);
          }
          socket.getOutputStream().write(answer(body.toString().lines().toList()).getBytes(UTF_8));
        }
      }
      return null;
    }
  }

  private String answer(List<String> request) {
    int call = calls.incrementAndGet();
    int failEvery = failedCallEvery;
    if (call % slowCallEvery == 0) {
      LockSupport.parkNanos(SLOW_CALL.toNanos());
    }
    if (call % failEvery != 0) {
      String text = effect.apply(request);
      return "HTTP/1.1 200 OK\r\n" + LENGTH + text.length() + "\r\n\r\n" + text;
    }
    // Every other failure comes after the effect, unless the service is down altogether.
    if (failures.incrementAndGet() % 2 == 0 && failEvery > 1) {
      var _ = effect.apply(request);
    }
    return "HTTP/1.1 503 Service Unavailable\r\n" + LENGTH + "0\r\n\r\n";
  }

  @Override
  public void close() {
    threads.shutdownNow();
    try {
      server.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
