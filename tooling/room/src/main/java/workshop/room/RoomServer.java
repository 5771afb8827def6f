package workshop.room;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.Inet4Address;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import workshop.checks.course.SavedWork;
import workshop.checks.course.Syllabus;
import workshop.support.Port;
import workshop.support.SetupException;
import workshop.workspace.Workspace;
import workshop.workspace.web.Reply;
import workshop.workspace.web.Request;
import workshop.workspace.web.WebServer;

/**
 * Serves the room. Each request proves itself in its Authorization header: the instructor's by the
 * room's key, an attendee's by their own key, and the projector's by the code.
 */
public final class RoomServer implements AutoCloseable {
  static final int WRONG_CODES_A_MINUTE = 10;
  static final int REQUESTS_A_SECOND = 20;

  private final Room room;
  private final WebServer server;
  private final InetAddress address;
  private final Picture picture;
  private final Syllabus listed;
  private final Limit<InetAddress> wrongCodes;
  private final Limit<String> requests;

  /** Where to listen, and whether to put the last class aside. Port 0 means any that is free. */
  public record Options(InetAddress address, int port, boolean fresh) {}

  public RoomServer(Workspace workspace, Syllabus all, Syllabus listed, Options options)
      throws IOException {
    this(
        SavedWork.folderOf(workspace).resolve("room"),
        all,
        listed,
        options,
        InstantSource.system());
  }

  RoomServer(Path folder, Syllabus all, Syllabus listed, Options options, InstantSource clock)
      throws IOException {
    this.listed = listed;
    address = options.address();
    // The port comes first, so that a start that fails has put no class aside.
    server = new WebServer("room", address, options.port());
    room = new Room(folder, options.fresh(), clock);
    picture = new Picture(room, all, listed, clock);
    wrongCodes = new Limit<>(WRONG_CODES_A_MINUTE, Duration.ofMinutes(1), clock);
    requests = new Limit<>(REQUESTS_A_SECOND, Duration.ofSeconds(1), clock);
    server.serve(request -> {
      try {
        return answer(request);
      } catch (Refusal refusal) {
        return Reply.text(refusal.status, String.valueOf(refusal.getMessage()));
      }
    });
  }

  /** One for each of this machine's addresses that it listens on. In a browser, the projector. */
  public List<String> joinUrls() throws SocketException {
    List<InetAddress> addresses = new ArrayList<>();
    for (NetworkInterface card : NetworkInterface.networkInterfaces().toList()) {
      if (address.isAnyLocalAddress() && card.isUp() && !card.isLoopback()) {
        card.inetAddresses().filter(Inet4Address.class::isInstance).forEach(addresses::add);
      }
    }
    return (addresses.isEmpty() ? List.of(ownAddress()) : addresses)
        .stream().map(it -> urlOf(it) + room.code).toList();
  }

  /** The key is in the fragment, which a browser never sends. */
  public String instructorsUrl() {
    return urlOf(ownAddress()) + "#" + room.instructorsKey;
  }

  public int attendees() {
    return room.seats().size();
  }

  private InetAddress ownAddress() {
    return address.isAnyLocalAddress() ? Port.LOOPBACK_ADDRESS : address;
  }

  private String urlOf(InetAddress host) {
    String literal = host.getHostAddress();
    return "http://%s:%d/"
        .formatted(host instanceof Inet6Address ? "[" + literal + "]" : literal, server.port());
  }

  private Reply answer(Request request) throws IOException {
    String key = request.header("Authorization").replaceFirst("^Bearer ", "");
    String path = request.path();
    return switch (request.method() + " " + path) {
      case "POST /api/join" -> join(request, key);
      case "POST /api/news" ->
          Reply.text(200, Long.toString(room.hear(seatOf(key), body(request, News.Message.class))));
      case "POST /api/leave" -> done(room::leave, seatOf(key));
      case "GET /api/projector" -> {
        requireCode(request, key);
        yield Reply.json(picture.summary());
      }
      case "GET /" -> Reply.resource(RoomServer.class, "/instructor.html");
      default -> {
        if (path.startsWith("/api/")) {
          yield toInstructor(request, key);
        }
        yield Reply.resource(RoomServer.class, path.contains(".") ? path : "/projector.html");
      }
    };
  }

  private Reply toInstructor(Request request, String key) throws IOException {
    if (!Secrets.areEqual(room.instructorsKey, key)) {
      throw new Refusal(
          403, "This page is the instructor's.", "Open the address that ./workshop room prints.");
    }
    return switch (request.method() + " " + request.path()) {
      case "GET /api/room" -> Reply.json(picture.whole());
      case "GET /api/join-urls" -> Reply.json(joinUrls());
      case "GET /api/results.csv" ->
          Reply.file(".csv", Results.csv(room.seats(), listed.lessons()).getBytes(UTF_8));
      case "POST /api/helped" -> done(room::markHelped, body(request, String.class));
      case "POST /api/remove" -> done(room::remove, body(request, String.class));
      default -> Reply.NOT_FOUND;
    };
  }

  private Reply join(Request request, String key) throws IOException {
    Seat.Joining joining = body(request, Seat.Joining.class);
    requireCode(request, joining.code());
    if (!key.matches("\\p{XDigit}{64}")) {
      throw unreadable(400);
    }
    String id = Secrets.digest(key);
    requirePace(id);
    try {
      return done(it -> room.join(it, Names.tidy(joining.name())), id);
    } catch (SetupException noName) {
      throw new Refusal(400, noName);
    }
  }

  /** Past the limit a right code is refused too, or guessing would go on. */
  private void requireCode(Request request, String guess) {
    boolean right = Secrets.areEqual(Secrets.plainCode(room.code), Secrets.plainCode(guess));
    if (!wrongCodes.allows(request.sender(), !right)) {
      throw new Refusal(
          429, "Too many wrong codes have come from your address.", "Try again in a minute.");
    }
    if (!right) {
      throw new Refusal(
          403, "That is not the room's code.", "Compare the end of the URL with the instructor's.");
    }
  }

  private String seatOf(String key) {
    String id = Secrets.digest(key);
    if (!room.has(id)) {
      throw new Refusal(403, "The room does not know you.", "Run ./workshop join again.");
    }
    requirePace(id);
    return id;
  }

  private void requirePace(String id) {
    if (!requests.allows(id, true)) {
      throw new Refusal(429, "You have sent too many requests.", "Try again in a second.");
    }
  }

  private static <T> T body(Request request, Class<T> type) throws IOException {
    byte[] bytes = request.body(News.MOST_BYTES).orElseThrow(() -> unreadable(413));
    return Json.read(bytes, type).orElseThrow(() -> unreadable(400));
  }

  private static Refusal unreadable(int status) {
    return new Refusal(
        status, "The message is malformed, or past the room's limits.", "Run: ./workshop update");
  }

  private static Reply done(Consumer<String> change, String id) {
    change.accept(id);
    return Reply.text(200, RoomClient.DONE);
  }

  @Override
  public void close() throws IOException {
    server.close();
    room.close();
  }
}
