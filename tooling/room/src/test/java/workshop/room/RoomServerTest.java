package workshop.room;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import workshop.checks.course.Course;
import workshop.checks.course.Standing;
import workshop.checks.course.Standing.State;
import workshop.checks.course.Syllabus;
import workshop.support.Port;
import workshop.workspace.Workspace;

/** The room over HTTP, on a clock of the test's own. */
class RoomServerTest {
  private static final String FIRST = "01-basic-producer";
  private static final String NOT_CLOSED = "delivers what is still queued when it is stopped";
  private static final long MINUTE = 60_000;
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  @TempDir Path state;
  private final AtomicLong now = new AtomicLong(1_800_000_000_000L);
  private final Syllabus all = Syllabus.ofAll(Course.in(Workspace.current().root()).exercises());
  private RoomServer server;
  private URI address;
  private String code;
  private String instructor;

  @BeforeEach
  void open() throws IOException {
    open(false);
  }

  private void open(boolean fresh) throws IOException {
    var options = new RoomServer.Options(Port.LOOPBACK_ADDRESS, 0, fresh);
    Syllabus listed = Syllabus.ofAll(all.lessons().subList(0, 2));
    server =
        new RoomServer(
            state.resolve("room"), all, listed, options, () -> Instant.ofEpochMilli(now.get()));
    address = URI.create(server.joinUrls().getFirst());
    code = address.getPath().substring(1);
    instructor = URI.create(server.instructorsUrl()).getFragment();
  }

  @AfterEach
  void close() throws IOException {
    server.close();
  }

  @Test
  void theCommonestMistakeIsExplainedWithNoNames() throws Exception {
    for (String name : List.of("Ada", "Bob", "Cy", "Di", "Eve", "Flo")) {
      join(name);
      String behaviour =
          name.matches("Ada|Bob") ? NOT_CLOSED : name.equals("Cy") ? "other" : "compiles";
      tell(name, failing(behaviour, 0));
    }
    String projected = call("projector", code, null).body();
    assertThat(projected).doesNotContain("Ada", "Bob", Secrets.digest(keyOf("Ada")), instructor);
    JsonNode mistake = new ObjectMapper().readTree(projected).get("mistake");
    assertThat(mistake.at("/explanation/behaviour").asText()).isEqualTo(NOT_CLOSED);
    assertThat(mistake.get("people").asInt()).isEqualTo(2);
    assertThat(mistake.at("/explanation/reasons/0/why").asText()).isNotEmpty();

    now.addAndGet(3 * MINUTE);
    assertThat(room().at("/summary/mistake").isNull()).isTrue();
    tell("Cy", failing("Bob is slow", 0));
    assertThat(call("projector", code, null).body()).contains("lacks").doesNotContain("Bob");
    assertThat(room().at("/attendees/0/link").asText()).isEqualTo("not connected");
  }

  @Test
  void aWrongClockGivesTheRightDurationAndARestartLosesNothing() throws Exception {
    join("Ada");
    long theirs = 5_000 * MINUTE;
    News news =
        new News(
            FIRST,
            theirs - MINUTE,
            List.of(new Standing(FIRST, State.FAILING, "x", 1, theirs - 7 * MINUTE, 0)));
    call("news", keyOf("Ada"), new News.Message(theirs, news));
    String csv = call("results.csv", instructor, null).body();
    String before = code + instructor;

    server.close();
    open(false);
    assertThat(code + instructor).isEqualTo(before);
    assertThat(call("results.csv", instructor, null).body()).isEqualTo(csv);
    assertThat(room().at("/attendees/0/stateFor").asInt()).isEqualTo(7 * 60);
    assertThat(room().at("/attendees/0/helpFor").asInt()).isEqualTo(60);
    call("helped", instructor, room().at("/attendees/0/id").asText());
    assertThat(tell("Ada", news).body()).isEqualTo(Long.toString(news.help()));
    assertThat(room().at("/attendees/0/helpFor").asInt()).isEqualTo(-1);

    server.close();
    open(true);
    assertThat(code + instructor).isNotEqualTo(before);
    assertThat(tell("Ada", news).statusCode()).isEqualTo(403);
    assertThat(state.toFile().list()).anyMatch(name -> name.startsWith("room-until-"));
  }

  @Test
  void nobodyWritesAsAnotherOrSeesTheInstructorsView() throws Exception {
    join("Ada");
    String id = room().at("/attendees/0/id").asText();
    for (String lookalike : List.of("ADA", " a d a", "Ａda", "A\u200Dda")) {
      assertThat(call("join", keyOf("Bob"), new Seat.Joining(code, lookalike)).statusCode())
          .isEqualTo(409);
    }
    for (String key : List.of("", id, code, instructor, keyOf("Bob"))) {
      assertThat(call("news", key, new News.Message(1, failing("x", 0))).statusCode())
          .isEqualTo(403);
      assertThat(call("leave", key, "").statusCode()).isEqualTo(403);
    }
    for (String key : List.of("", id, code, keyOf("Ada"))) {
      assertThat(call("room", key, null).statusCode()).isEqualTo(403);
      assertThat(call("results.csv", key, null).statusCode()).isEqualTo(403);
      assertThat(call("remove", key, id).statusCode()).isEqualTo(403);
    }
    assertThat(room().at("/attendees/0/lesson").asText()).isEmpty();
  }

  @Test
  void wrongCodesAreLimitedAndThoseWhoHaveJoinedGoOn() throws Exception {
    join("Ada");
    for (int guess = 0; guess < RoomServer.WRONG_CODES_A_MINUTE; guess += 2) {
      assertThat(call("join", keyOf("Bob"), new Seat.Joining("AAAA", "Bob")).statusCode())
          .isEqualTo(403);
      assertThat(call("projector", "AAAA", null).statusCode()).isEqualTo(403);
    }
    assertThat(join("Bob")).isEqualTo(429);
    assertThat(tell("Ada", News.NONE).statusCode()).isEqualTo(200);
    now.addAndGet(MINUTE);
    assertThat(join("Bob")).isEqualTo(200);
  }

  @Test
  void sizesAndRatesAreLimited() throws Exception {
    join("Ada");
    assertThat(call("news", keyOf("Ada"), "x".repeat(News.MOST_BYTES)).statusCode()).isEqualTo(413);
    Map<String, Object> tooLong =
        Map.of("latest", "x".repeat(201), "help", 0, "standings", List.of());
    for (Object malformed :
        List.of(
            "",
            Map.of(),
            Map.of("now", 1, "news", tooLong),
            Map.of("now", -1, "news", News.NONE))) {
      assertThat(call("news", keyOf("Ada"), malformed).statusCode()).isEqualTo(400);
    }
    for (String name : List.of("", "x".repeat(41), "a\u001b[2J", "a\nb", "a\u202Eb")) {
      assertThat(join(name)).isEqualTo(400);
    }
    now.addAndGet(1000);
    for (int sent = 0; sent < RoomServer.REQUESTS_A_SECOND; sent++) {
      assertThat(tell("Ada", News.NONE).statusCode()).isEqualTo(200);
    }
    assertThat(tell("Ada", News.NONE).statusCode()).isEqualTo(429);
    for (int seat = 1; seat < Room.MOST_SEATS; seat++) {
      assertThat(join("attendee " + seat)).isEqualTo(200);
    }
    assertThat(join("one more")).isEqualTo(409);
    call("remove", instructor, room().at("/attendees/1/id").asText());
    assertThat(join("one more")).isEqualTo(200);
  }

  @Test
  void theResultsFollowTheListAndNoCellIsAFormula() throws Exception {
    String name = "=1+1,\"x\";@y";
    join(name);
    tell(name, failing("\n-2", MINUTE));
    assertThat(call("results.csv", instructor, null).body().lines())
        .containsExactly(
            "\uFEFFname,lesson,state,behaviour,began,failing_since,finished",
            "\"'=1+1,\"\"x\"\";'@y\",01-basic-producer,failing,' -2,2027-01-15T07:59:00Z,2027-01-15T07:59:00Z,",
            "\"'=1+1,\"\"x\"\";'@y\",02-basic-consumer,to do,,,,");
  }

  @Test
  void aLateMessageDoesNotUndoALeave() throws Exception {
    Workspace laptop = Workspace.current().withState(state.resolve("laptop"));
    Membership membership = new Membership(laptop);
    String asTyped =
        address.toString().replace("http://", "").replace("-", "").toLowerCase(Locale.ROOT);
    assertThat(membership.join(" " + asTyped + "/", "  Ada   L. ")).isEqualTo("Ada L.");
    RoomClient client = membership.current().orElseThrow().client();
    assertThat(membership.leave()).isTrue();
    client.send(failing("x", 0));
    assertThat(room().at("/attendees/0/link").asText()).isEqualTo("left");
    assertThat(room().at("/attendees/0/lesson").asText()).isEmpty();

    membership.join(address.toString(), "Ada L.");
    assertThat(room().findValuesAsText("link")).containsExactly("connected");
    assertThatThrownBy(() -> membership.join(server.instructorsUrl(), "Ada"))
        .hasMessageContaining("ends with a code")
        .hasMessageNotContaining(instructor);
  }

  private News failing(String behaviour, long since) {
    long time = now.get() - since;
    return new News(
        FIRST, 0, List.of(new Standing(FIRST, State.FAILING, behaviour, time, time, 0)));
  }

  private static String keyOf(String name) {
    return Secrets.digest("key of " + name);
  }

  private int join(String name) throws Exception {
    return call("join", keyOf(name), new Seat.Joining(code, name)).statusCode();
  }

  private HttpResponse<String> tell(String name, News news) throws Exception {
    return call("news", keyOf(name), new News.Message(now.get(), news));
  }

  private JsonNode room() throws Exception {
    return new ObjectMapper().readTree(call("room", instructor, null).body());
  }

  private HttpResponse<String> call(String path, String key, Object body) throws Exception {
    var request =
        HttpRequest.newBuilder(address.resolve("/api/" + path))
            .header("Authorization", "Bearer " + key);
    if (body != null) {
      request.POST(HttpRequest.BodyPublishers.ofString(Json.write(body)));
    }
    return HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
  }
}
