package workshop.usersapi.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;
import static workshop.usersapi.it.Instance.eventually;
import static workshop.usersapi.it.Json.BIRTH;
import static workshop.usersapi.it.Json.served;
import static workshop.usersapi.it.Json.user;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import workshop.support.Port;
import workshop.workspace.Workspace;

/** The API as a caller meets it. The tests share two instances, and each has ids of its own. */
class RoutesIT {
  // Only Linux has a second loopback address without being asked.
  private static final String OTHER_HOST = OS.LINUX.isCurrentOs() ? "127.0.0.2" : Port.LOOPBACK;
  private static final long REFUSED_ID = 666;
  private static final String REFUSED = user(REFUSED_ID, "Refused");

  private static Topic topic;
  private static Instance api;
  private static Instance other;

  @BeforeAll
  static void startTwoInstances() throws Exception {
    topic = Topic.compacted(3);
    api = Instance.on(topic);
    other =
        new Instance(topic, Instance.jvm().quickStart(), Map.of("WORKSHOP_HTTP_HOST", OTHER_HOST));
    assertThat(api.ready().users()).isEmpty();
    assertThat(other.ready().users()).isEmpty();
  }

  @AfterAll
  static void nothingThatWasRefusedIsInTheLog() throws Exception {
    try (Topic log = topic;
        Instance first = api;
        Instance second = other) {
      assertThat(log.values()).noneMatch(value -> value != null && value.contains("Refused"));
      assertThat(first.output() + second.output()).doesNotContain("\tat ");
    }
  }

  @Test
  void aReadStraightAfterAWriteSeesIt() {
    for (int id = 100; id < 120; id++) {
      String path = "/users/" + id;
      Answer created = api.send("POST", "/users", user(id, "Posted")).expect(201);
      assertThat(api.get(created.header("Location")).json()).isEqualTo(served(id, "Posted"));
      api.send("PUT", path, user(REFUSED_ID, "Put")).expect(200);
      assertThat(api.get(path).json()).isEqualTo(served(id, "Put"));
      api.send("DELETE", path, "").expect(200);
      api.get(path).problem(404);
    }
  }

  @Test
  void instancesThatWriteTheSameIdsAtOnceConverge() {
    LongStream.range(0, 60)
        .mapToObj(n -> {
          Instance writer = n % 2 == 0 ? api : other;
          return writer.call(writer.request("POST", "/users", user(200 + n % 5, "Take " + n)));
        })
        .toList()
        .forEach(answer -> answer.join().expect(201));

    eventually().untilAsserted(() -> assertThat(other.users()).isEqualTo(api.users()));
    other.get("/users/204").expect(200);
  }

  @Test
  void aFullBatchIsStoredAndPagedThroughByItsIds() {
    long first = 1_000_000;
    String batch = Json.users(LongStream.range(0, 10_000).map(n -> first + 9_999 - n));
    assertThat(api.send("POST", "/users/batch", batch).expect(200).json().path("stored").asInt())
        .isEqualTo(10_000);

    List<Long> ids = new ArrayList<>();
    List<Integer> pageSizes = new ArrayList<>();
    for (long after = first - 1; pageSizes.size() < 4; after = ids.get(ids.size() - 1)) {
      JsonNode page = api.get("/users?limit=4000&after=" + after).expect(200).json();
      page.forEach(user -> ids.add(user.path("id").asLong()));
      pageSizes.add(page.size());
    }
    assertThat(pageSizes).containsExactly(4000, 4000, 2000, 0);
    assertThat(ids).isEqualTo(LongStream.range(first, first + 10_000).boxed().toList());
    assertThat(api.get("/users?after=" + Long.MAX_VALUE).body()).isEqualTo("[]");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void theManualsCurlLinesWorkAsWritten() throws Exception {
    List<String> answers = new ArrayList<>();
    for (String line :
        Files.readAllLines(Workspace.current().root().resolve("docs/users-api.md"))) {
      if (line.startsWith("curl ")) {
        String command = line.replace("localhost:5001", "127.0.0.1:" + api.port());
        Process curl =
            new ProcessBuilder("sh", "-c", command + " -sS -m 30 --noproxy '*' -w ' %{http_code}'")
                .redirectErrorStream(true)
                .start();
        answers.add(new String(curl.getInputStream().readAllBytes(), UTF_8));
      }
    }

    String joan =
        "{\"id\":1,\"firstName\":\"Joan\",\"lastName\":\"Sampson\",\"dateOfBirth\":\"1998-06-19T15:00:00Z\"}";
    assertThat(answers)
        .containsExactly(joan + " 201", joan + " 200", joan + " 200", "{\"deleted\":1} 200");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Zoë", "Ярослав", "美咲", "فاطمة", "𠮷田"})
  void aBodyAsAnEditorSavesItIsStoredLikeACleanOne(String name) {
    String saved =
        "\uFEFF" + user(300, name).replace(",", ",\r\n").replace("{", "{\"tags\":[1],") + "\r\n";

    api.send("POST", "/users", saved).expect(201);
    assertThat(api.get("/users/300").json()).isEqualTo(served(300, name));
  }

  @ParameterizedTest
  @CsvSource({
    "1998-06-19T15:00:00Z, 1998-06-19T15:00:00Z",
    "1998-06-19T15:00:00.1234567-03:30, 1998-06-19T15:00:00.1234567-03:30",
    "1998-06-19T15:00+02:00, 1998-06-19T15:00:00+02:00",
    "1998-06-19t15:00:00+02, 1998-06-19T15:00:00+02:00",
    "1998-06-19T15:00:00+0530, 1998-06-19T15:00:00+05:30"
  })
  void aDateKeepsItsTimeZoneOffsetInAnyUsualSpelling(String sent, String served) {
    api.send("POST", "/users", user(400, "Ada").replace(BIRTH, sent)).expect(201);

    assertThat(api.get("/users/400").json().path("dateOfBirth").asText()).isEqualTo(served);
  }

  @ParameterizedTest
  @ValueSource(strings = {"1998-06-19T15:00:00", "03/04/1998", "1998-02-30T15:00:00Z"})
  void aDateThatWouldNeedAGuessIsRefusedWithTheFormExpected(String date) {
    JsonNode problem = api.send("POST", "/users", REFUSED.replace(BIRTH, date)).problem(400);

    assertThat(problem.path("detail").asText()).contains("dateOfBirth", BIRTH);
  }

  static Stream<Arguments> badRequests() {
    return Stream.of(
        arguments("POST", "/users", "", "body"),
        arguments("POST", "/users", REFUSED.replace("}", ""), "body"),
        arguments("POST", "/users", "null", "body"),
        arguments("POST", "/users", REFUSED + REFUSED, "body"),
        arguments("POST", "/users", REFUSED.replace("\"id\":666,", ""), "id"),
        arguments("POST", "/users", REFUSED.replace("666", "1.5"), "id"),
        arguments("POST", "/users", REFUSED.replace("666", "\"1\""), "id"),
        arguments("POST", "/users", REFUSED.replace("666", "9223372036854775808"), "id"),
        arguments("POST", "/users", REFUSED.replace("\"Byron\"", "7"), "lastName"),
        arguments("POST", "/users", REFUSED.replace("Byron", "x".repeat(1001)), "lastName"),
        arguments("POST", "/users", REFUSED.replace("Byron", "\\ud800"), "lastName"),
        arguments("POST", "/users", REFUSED.replace("lastName", "surname"), "lastName"),
        arguments("POST", "/users", REFUSED.replace('"' + BIRTH + '"', "19980619"), "dateOfBirth"),
        arguments("PUT", "/users/666", REFUSED.replace("\"Byron\"", "null"), "lastName"),
        arguments("PUT", "/users/abc", REFUSED, "id"),
        arguments("GET", "/users/1.5", "", "id"),
        arguments("DELETE", "/users/abc", "", "id"),
        arguments("GET", "/users?limit=0", "", "limit"),
        arguments("GET", "/users?after=x", "", "after"),
        arguments("POST", "/users/batch", REFUSED, "body"),
        arguments("POST", "/users/batch", "[null]", "[0]"),
        arguments("POST", "/users/batch", "[" + REFUSED.replace("666", "1.5") + "]", "[0].id"),
        arguments("POST", "/users/batch", "[" + REFUSED + ",{}]", "[1].id"));
  }

  @ParameterizedTest
  @MethodSource("badRequests")
  void badInputNamesItsField(String method, String path, String body, String field) {
    assertThat(api.send(method, path, body).problem(400).path("field").asText()).isEqualTo(field);
  }

  @Test
  void anOversizedBodyOrBatchIsRefusedWithItsLimit() {
    int limit = 4 * 1024 * 1024;
    String fits = user(500, "Ada");
    api.send("POST", "/users", fits + " ".repeat(limit - fits.length())).expect(201);

    String body = REFUSED + " ".repeat(limit + 1 - REFUSED.length());
    assertThat(api.send("POST", "/users", body).problem(413).toString()).contains("4194304");
    String batch = Json.users(LongStream.range(0, 10_001)).replace("Ada", "Refused");
    assertThat(api.send("POST", "/users/batch", batch).problem(413).toString()).contains("10000");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void itListensOnOneLoopbackAddressUnlessToldAnother() throws Exception {
    // This would fail if the server had the port on every address.
    try (ServerSocket beside = new ServerSocket()) {
      beside.bind(new InetSocketAddress(OTHER_HOST, api.port()));
    }
    assertThat(other.get("/healthz").expect(200).response().uri()).hasHost(OTHER_HOST);
  }

  @Test
  void aTakenPortIsNamed() throws Exception {
    Map<String, String> taken = Map.of("WORKSHOP_HTTP_PORT", String.valueOf(api.port()));
    try (Instance third = new Instance(topic, Instance.jvm().quickStart(), taken)) {
      assertThat(third.exitStatus()).isEqualTo(2);
      assertThat(third.output()).contains("port " + api.port(), "WORKSHOP_HTTP_PORT");
    }
  }

  @Test
  void aPageFromAnotherOriginCannotWrite() throws Exception {
    String own = "http://127.0.0.1:" + api.port();
    for (String origin : List.of("https://other.example", "null", own + "0")) {
      for (String method : List.of("PUT", "DELETE", "OPTIONS")) {
        Answer answer =
            api.call(api.request(method, "/users/666", REFUSED).header("Origin", origin)).join();
        assertThat(answer.expect(403).header("Access-Control-Allow-Origin")).isEmpty();
      }
    }
    var form = api.request("POST", "/users", REFUSED).setHeader("Content-Type", "text/plain");
    api.call(form).join().problem(415);
    assertThat(api.get("/swagger").header("X-Frame-Options")).isEqualTo("DENY");
    assertThat(deleteUnderTheName("other.example")).contains(" 403 ");

    assertThat(deleteUnderTheName("localhost")).contains(" 200 ");
    var fromSwagger = api.request("POST", "/users", user(600, "Ada")).header("Origin", own);
    api.call(fromSwagger).join().expect(201);
  }

  @Test
  void theOpenApiDocumentAndTheRoutesAgree() {
    new OpenApi(api).assertAgreesWithTheRoutes();
  }

  @Test
  void swaggerUiNeedsNothingButThisServer() {
    new OpenApi(api).assertSwaggerUiIsServedWhole();
  }

  /** HttpClient does not let its caller choose the Host header. */
  private static String deleteUnderTheName(String host) throws Exception {
    try (Socket socket = new Socket(InetAddress.ofLiteral(Port.LOOPBACK), api.port())) {
      socket.setSoTimeout(30_000);
      String request = "DELETE /users/666 HTTP/1.1\r\nHost: " + host + "\r\nConnection: close";
      socket.getOutputStream().write((request + "\r\n\r\n").getBytes(UTF_8));
      return new String(socket.getInputStream().readAllBytes(), UTF_8).split("\r\n", 2)[0];
    }
  }
}
