package workshop.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.Base64;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a wrong WORKSHOP_REGISTRY_URL may lead to. SchemaRegistryIT has the real registry. */
class RegistryConnectionTest {
  private HttpServer server;
  private String host;

  @BeforeEach
  void serve() throws IOException {
    String login = "Basic " + Base64.getEncoder().encodeToString("ada:secret/@".getBytes(UTF_8));
    server = HttpServer.create(new InetSocketAddress(Port.LOOPBACK_ADDRESS, 0), 0);
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            boolean known = login.equals(exchange.getRequestHeaders().getFirst("Authorization"));
            String path = exchange.getRequestURI().getPath();
            byte[] body =
                (path.equals("/api/schemas/types") ? "[\"AVRO\"]" : "<p>").getBytes(UTF_8);
            exchange.sendResponseHeaders(!known ? 401 : path.startsWith("/ill") ? 503 : 200, 0);
            exchange.getResponseBody().write(body);
          }
        });
    server.start();
    host = Port.LOOPBACK + ":" + server.getAddress().getPort();
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  @Test
  void theLoginIsSentAndIsNoPartOfTheUrl() {
    assertThat(at("http://ada:secret%2F%40@" + host + "/api/").require().url())
        .isEqualTo("http://" + host + "/api");
  }

  @ParameterizedTest
  @CsvSource({
    "http://HOST/api, needs a login",
    "http://ada:secret@HOST/api, refused the login",
    "http://ada:secret%2F%40@HOST, does not answer as a schema registry",
    "http://ada:secret%2F%40@HOST/ill, status 503"
  })
  void aWrongAnswerIsNamed(String url, String words) {
    assertRefusal(url.replace("HOST", host), words);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "HOST",
        "ftp://ada:secret@HOST",
        "http://ada:se cret secret@HOST",
        "http://ada:1/secret@HOST",
        "http://ada:1#secret@HOST",
        "http://ada:a@secret@HOST",
        "http://HOST?password=secret",
        "http://ada:secret@HOST0000",
        "http://"
      })
  void whatIsNoUrlIsNotShown(String text) {
    assertThatThrownBy(() -> at(text.replace("HOST", host)))
        .isInstanceOf(SetupException.class)
        .hasMessageContaining("is not a URL")
        .hasMessageNotContaining("secret");
  }

  @Test
  void oneThatIsDownIsNamed() {
    server.stop(0);
    assertRefusal("http://ada:secret@" + host, "is down");
  }

  @Test
  @Tag("maintainers")
  @Timeout(30)
  void oneThatNeverAnswersIsGivenUp() throws IOException {
    try (ServerSocket silent = new ServerSocket(0, 1, Port.LOOPBACK_ADDRESS)) {
      assertRefusal(
          "http://ada:secret@" + Port.LOOPBACK + ":" + silent.getLocalPort(),
          "did not answer in 5 s");
    }
  }

  private static void assertRefusal(String url, String words) {
    assertThatThrownBy(() -> at(url).require())
        .isInstanceOf(SetupException.class)
        .hasMessageContainingAll(words, RegistryConnection.URL_VARIABLE)
        .hasMessageNotContaining("secret");
  }

  private static RegistryConnection at(String url) {
    return RegistryConnection.of(Settings.from(Map.of(RegistryConnection.URL_VARIABLE, url)::get));
  }
}
