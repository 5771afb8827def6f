package workshop.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.time.Duration;

/**
 * Something outside Kafka that a program calls, such as a ledger. A request is a few words, and the
 * answer is text.
 */
public interface Service {
  int TIMEOUT_MS = 60_000;

  /** Blocks until the service answers. Throws {@link Unavailable} if it fails, or stays silent. */
  String call(String... request);

  /** The service at {@code WORKSHOP_SERVICE_URL}. With none set, the stand-in answers instead. */
  static Service connect(Settings settings, Service standIn) {
    return connect(settings, Duration.ofMillis(TIMEOUT_MS), standIn);
  }

  /** The same, with a limit on each call's waits for a connection and for its answer, together. */
  static Service connect(Settings settings, Duration timeout, Service standIn) {
    return settings
        .get("WORKSHOP_SERVICE_URL")
        .<Service>map(url -> request -> post(URI.create(url), String.join("\n", request), timeout))
        .orElse(standIn);
  }

  private static String post(URI address, String request, Duration timeout) {
    try {
      HttpURLConnection http = (HttpURLConnection) address.toURL().openConnection(Proxy.NO_PROXY);
      Duration toConnect = timeout.dividedBy(5);
      http.setConnectTimeout(Math.toIntExact(toConnect.toMillis()));
      http.setReadTimeout(Math.toIntExact(timeout.minus(toConnect).toMillis()));
      byte[] body = request.getBytes(UTF_8);
      // With a fixed length, the JDK never repeats a request on its own.
      http.setFixedLengthStreamingMode(body.length);
      http.setDoOutput(true);
      http.getOutputStream().write(body);
      if (http.getResponseCode() != HttpURLConnection.HTTP_OK) {
        throw new Unavailable("the service answered " + http.getResponseCode());
      }
      try (InputStream answer = http.getInputStream()) {
        return new String(answer.readAllBytes(), UTF_8);
      }
    } catch (IOException e) {
      throw new Unavailable("the service did not answer: " + e);
    }
  }

  /** The call failed. It may or may not have taken effect, and may succeed if it is repeated. */
  final class Unavailable extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public Unavailable(String message) {
      super(message);
    }
  }
}
