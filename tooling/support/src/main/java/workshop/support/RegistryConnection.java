package workshop.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.util.Base64;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/**
 * HTTP calls to a schema registry's Confluent-compatible API. A call gives up within seconds, and
 * says why as a {@link SetupException}, which never has the password.
 */
public final class RegistryConnection {
  public static final String URL_VARIABLE = "WORKSHOP_REGISTRY_URL";
  public static final String PORT_VARIABLE = "WORKSHOP_REGISTRY_PORT";

  private static final String APICURIOS_PATH = "/apis/ccompat/v6";
  private static final int SECONDS_TO_ANSWER = 5;
  private static final int MAX_ANSWER_BYTES = 4 << 20;

  public record Answer(int status, String body) {}

  private final String url;
  private final @Nullable String login;
  private final String remedy;

  private RegistryConnection(String url, @Nullable String login, String remedy) {
    this.url = url;
    this.login = login;
    this.remedy = remedy;
  }

  /** The registry that the settings name, or else the workshop's own. */
  public static RegistryConnection of(Settings settings) {
    return settings
        .get(URL_VARIABLE)
        .map(RegistryConnection::at)
        .orElseGet(() -> onPort(settings.registryPort()));
  }

  /** A registry that the workshop starts. */
  public static RegistryConnection onPort(int port) {
    return new RegistryConnection(
        "http://" + Port.LOOPBACK + ":" + port + APICURIOS_PATH,
        null,
        "./workshop run starts one, which ends with the last run. Keep a run going in another terminal, or set "
            + URL_VARIABLE
            + ".");
  }

  private static RegistryConnection at(String text) {
    URI address;
    try {
      address = new URI(text);
    } catch (URISyntaxException e) {
      throw notAUrl();
    }
    // An @ in the path is the end of a password that has a slash in it.
    if (!text.matches("(?i)https?://([^/?#]*@)?[^@?#]+")
        || address.getHost() == null
        || address.getPort() > Port.HIGHEST) {
      throw notAUrl();
    }
    return new RegistryConnection(
        text.replaceFirst("//.*@", "//").replaceFirst("/+$", ""),
        address.getUserInfo(),
        "Check " + URL_VARIABLE + " and your network, or unset it to use the workshop's own.");
  }

  /** The value is not shown, as it may hold a password anywhere. */
  private static SetupException notAUrl() {
    return new SetupException(
        URL_VARIABLE + " is not a URL such as https://USER:PASSWORD@HOST:8081.",
        "Fix it, or unset it. The login is optional; in it, write @ as %40, / as %2F and # as %23.");
  }

  /** Without the login. */
  public String url() {
    return url;
  }

  /** Throws unless a registry answers, and accepts the login. */
  public RegistryConnection require() {
    Answer types = get("/schemas/types");
    if (types.status() >= HttpURLConnection.HTTP_INTERNAL_ERROR) {
      throw failure("answers with the status " + types.status());
    }
    if (!types.body().matches("(?s)\\s*\\[.*\"AVRO\".*")) {
      throw new SetupException(
          "What listens at %s does not answer as a schema registry (status %d)."
              .formatted(url, types.status()),
          "Set %s to the base of a Confluent-compatible API. Apicurio's ends in %s or /v7."
              .formatted(URL_VARIABLE, APICURIOS_PATH));
    }
    return this;
  }

  public Answer get(String path) {
    return call("GET", path, "");
  }

  /** The path starts with a slash. The body is JSON, or empty. */
  public Answer call(String method, String path, String body) {
    // On another thread, as no timeout covers the look-up of a name, or an answer that trickles.
    FutureTask<Answer> exchange = new FutureTask<>(() -> exchange(method, path, body));
    Thread.ofPlatform().daemon().name("registry-call").start(exchange);
    try {
      Answer answer = exchange.get(SECONDS_TO_ANSWER, SECONDS);
      if (answer.status() == HttpURLConnection.HTTP_UNAUTHORIZED) {
        throw new SetupException(
            "The schema registry at %s %s."
                .formatted(url, login == null ? "needs a login" : "refused the login"),
            "Put the user name and password in " + URL_VARIABLE + ": https://USER:PASSWORD@HOST");
      }
      return answer;
    } catch (ExecutionException | TimeoutException e) {
      throw failure(
          switch (e.getCause()) {
            case ConnectException _ -> "is down: nothing listens there";
            case UnknownHostException _ -> "cannot be found: its host name is unknown";
            case SSLException _ ->
                "cannot be reached over TLS: it takes http://, or Java does not trust its certificate";
            case SocketTimeoutException _ -> "did not answer in " + SECONDS_TO_ANSWER + " s";
            case null -> "did not answer in " + SECONDS_TO_ANSWER + " s";
            default -> "did not answer in HTTP, or closed the connection";
          });
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    }
  }

  private SetupException failure(String what) {
    return new SetupException("The schema registry at " + url + " " + what + ".", remedy);
  }

  private Answer exchange(String method, String path, String body) throws IOException {
    var address = URI.create(url + path).toURL();
    var http =
        (HttpURLConnection)
            (address.getHost().equals(Port.LOOPBACK)
                ? address.openConnection(Proxy.NO_PROXY)
                : address.openConnection());
    http.setConnectTimeout(SECONDS_TO_ANSWER * 1000);
    http.setReadTimeout(SECONDS_TO_ANSWER * 1000);
    // The login is for this address only.
    http.setInstanceFollowRedirects(false);
    http.setRequestMethod(method);
    http.setRequestProperty("Accept", "application/vnd.schemaregistry.v1+json, application/json");
    if (login != null) {
      String encoded = Base64.getEncoder().encodeToString(login.getBytes(UTF_8));
      http.setRequestProperty("Authorization", "Basic " + encoded);
    }
    if (!body.isEmpty()) {
      http.setRequestProperty("Content-Type", "application/vnd.schemaregistry.v1+json");
      http.setDoOutput(true);
      http.getOutputStream().write(body.getBytes(UTF_8));
    }
    int status = http.getResponseCode();
    try (InputStream answer =
        status < HttpURLConnection.HTTP_BAD_REQUEST
            ? http.getInputStream()
            : http.getErrorStream()) {
      return new Answer(
          status, answer == null ? "" : new String(answer.readNBytes(MAX_ANSWER_BYTES), UTF_8));
    }
  }
}
