package workshop.room;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.util.List;
import workshop.support.TerminalText;

/** Calls a room as one attendee. */
record RoomClient(URI room, String key) {
  /** By this a room is told from another server that answers everything. */
  static final String DONE = "The room has it.";

  private static final int TIMEOUT_MS = 3000;
  private static final int LONGEST_ANSWER = 400;

  void join(String code, String name) throws IOException {
    if (!post("join", new Seat.Joining(code, name)).equals(DONE)) {
      throw notARoom();
    }
  }

  /** Returns the time of the last call for help that the instructor has answered. */
  long send(News news) throws IOException {
    String answer = post("news", new News.Message(System.currentTimeMillis(), news));
    if (!answer.matches("\\d{1,15}")) {
      throw notARoom();
    }
    return Long.parseLong(answer);
  }

  void leave() throws IOException {
    post("leave", "");
  }

  /** Throws a {@link Refusal} in the room's own words. */
  private String post(String call, Object message) throws IOException {
    // The room is on the local network, which a company's proxy cannot reach.
    var connection =
        (HttpURLConnection) room.resolve("/api/" + call).toURL().openConnection(Proxy.NO_PROXY);
    try {
      connection.setConnectTimeout(TIMEOUT_MS);
      connection.setReadTimeout(TIMEOUT_MS);
      connection.setInstanceFollowRedirects(false);
      connection.setRequestProperty("Authorization", "Bearer " + key);
      connection.setRequestProperty("Content-Type", "application/json");
      connection.setDoOutput(true);
      connection.getOutputStream().write(Json.write(message).getBytes(UTF_8));
      int status = connection.getResponseCode();
      InputStream body = status == 200 ? connection.getInputStream() : connection.getErrorStream();
      String text = body == null ? "" : new String(body.readNBytes(LONGEST_ANSWER), UTF_8);
      if (status == 200) {
        return text;
      }
      List<String> lines = TerminalText.printable(text).lines().toList();
      if (lines.size() != 2 || text.startsWith("<")) {
        throw notARoom();
      }
      throw new Refusal(status, lines.getFirst(), lines.getLast());
    } finally {
      connection.disconnect();
    }
  }

  private static IOException notARoom() {
    return new IOException("what answers there is something else");
  }
}
