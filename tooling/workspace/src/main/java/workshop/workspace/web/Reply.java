package workshop.workspace.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The answer to a {@link Request}. */
@SuppressWarnings("ArrayRecordComponent") // Replies are never compared.
public record Reply(int status, String type, byte[] body) {
  public static final Reply NOT_FOUND = text(404, "There is no such page.");

  private static final Map<String, String> TYPES =
      Map.of(
          "html", "text/html; charset=utf-8",
          "css", "text/css; charset=utf-8",
          "js", "text/javascript; charset=utf-8",
          "csv", "text/csv; charset=utf-8",
          "json", "application/json",
          "svg", "image/svg+xml",
          "png", "image/png",
          "jpg", "image/jpeg",
          "jpeg", "image/jpeg",
          "gif", "image/gif");
  private static final String TEXT = "text/plain; charset=utf-8";

  /** Made on first use, as that takes a tenth of a second. */
  private static final class Json {
    static final ObjectMapper MAPPER = new ObjectMapper();
  }

  public static Reply text(int status, String body) {
    return new Reply(status, TEXT, body.getBytes(UTF_8));
  }

  public static Reply json(Object value) throws IOException {
    return file(".json", Json.MAPPER.writeValueAsBytes(value));
  }

  /** Its type follows from the end of its name. */
  public static Reply file(String name, byte[] content) {
    String ending = name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
    return new Reply(200, TYPES.getOrDefault(ending, TEXT), content);
  }

  /** A file of the folder "page" beside that class, or else one that all pages share. */
  public static Reply resource(Class<?> owner, String path) throws IOException {
    if (path.matches("/[a-z]+\\.[a-z]+")) {
      for (Class<?> neighbour : List.of(owner, Reply.class)) {
        try (InputStream file = neighbour.getResourceAsStream("page" + path)) {
          if (file != null) {
            return file(path, file.readAllBytes());
          }
        }
      }
    }
    return NOT_FOUND;
  }
}
