package workshop.workspace.web;

import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.net.InetAddress;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a browser or a command has asked of a {@link WebServer}. */
public record Request(HttpExchange exchange) {
  public String method() {
    return exchange.getRequestMethod();
  }

  public String path() {
    return String.valueOf(exchange.getRequestURI().getPath());
  }

  public @Nullable String rawQuery() {
    return exchange.getRequestURI().getRawQuery();
  }

  /** Empty if there is none. */
  public String header(String name) {
    return Objects.requireNonNullElse(exchange.getRequestHeaders().getFirst(name), "");
  }

  public InetAddress sender() {
    return exchange.getRemoteAddress().getAddress();
  }

  /** Empty if it is longer than that. */
  public Optional<byte[]> body(int mostBytes) throws IOException {
    return Optional.of(exchange.getRequestBody().readNBytes(mostBytes + 1))
        .filter(bytes -> bytes.length <= mostBytes);
  }
}
