package workshop.usersapi.http;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import workshop.support.User;

/** Turns requests into users, or into a {@link Problem} that names the field. It never guesses. */
final class UserRequests {
  static final int MAX_BODY_BYTES = 4 * 1024 * 1024;
  static final int MAX_BATCH_USERS = 10_000;
  static final int MAX_NAME_LENGTH = 1000;

  private static final String WHOLE_NUMBER = "must be a whole number that fits in 64 bits.";
  private static final JsonMapper JSON =
      JsonMapper.builder()
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .build();
  // Lenient only about the offset, which ISO 8601 lets one write as +02:00, +0200 or +02.
  private static final DateTimeFormatter DATE =
      new DateTimeFormatterBuilder()
          .parseCaseInsensitive()
          .append(DateTimeFormatter.ISO_LOCAL_DATE_TIME)
          .parseLenient()
          .appendOffset("+HH", "Z")
          .toFormatter(Locale.ROOT)
          .withResolverStyle(ResolverStyle.STRICT);

  private UserRequests() {}

  static User user(InputStream body) throws IOException {
    return new Fields(read(body), "").user(null);
  }

  /** The path's id wins over the body's, which may be left out. */
  static User user(InputStream body, long pathId) throws IOException {
    return new Fields(read(body), "").user(pathId);
  }

  static List<User> batch(InputStream body) throws IOException {
    JsonNode array = read(body);
    if (!array.isArray()) {
      throw Problem.inField("body", "must be a JSON array of users.");
    }
    if (array.size() > MAX_BATCH_USERS) {
      throw new Problem(
          HttpStatus.CONTENT_TOO_LARGE, "A batch holds at most " + MAX_BATCH_USERS + " users.");
    }
    List<User> users = new ArrayList<>();
    for (JsonNode element : array) {
      users.add(new Fields(element, "[" + users.size() + "]").user(null));
    }
    return users;
  }

  /** A number from the path or the query. */
  static long number(String name, String text) {
    try {
      return Long.parseLong(text);
    } catch (NumberFormatException e) {
      throw Problem.inField(name, WHOLE_NUMBER);
    }
  }

  private static JsonNode read(InputStream body) throws IOException {
    byte[] bytes = body.readNBytes(MAX_BODY_BYTES + 1);
    if (bytes.length > MAX_BODY_BYTES) {
      throw new Problem(
          HttpStatus.CONTENT_TOO_LARGE, "A body holds at most " + MAX_BODY_BYTES + " bytes.");
    }
    try {
      return JSON.readTree(bytes);
    } catch (JsonProcessingException e) {
      JsonLocation at = e.getLocation();
      String where =
          at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr();
      throw Problem.inField("body", "is not valid JSON" + where + ": " + e.getOriginalMessage());
    } catch (IOException e) {
      throw Problem.inField("body", "is not JSON in UTF-8.");
    }
  }

  /** One user's JSON, and its place in a batch. */
  private record Fields(JsonNode object, String place) {
    User user(@Nullable Long pathId) {
      if (!object.isObject()) {
        throw Problem.inField(place.isEmpty() ? "body" : place, "must be a JSON object.");
      }
      if (pathId != null && find("id") != null) {
        id(); // Unused, but a mistyped field is refused on every route.
      }
      return new User(
          pathId == null ? id() : pathId, name("firstName"), name("lastName"), dateOfBirth());
    }

    private long id() {
      JsonNode id = require("id");
      if (!id.isIntegralNumber() || !id.canConvertToLong()) {
        throw wrong("id", WHOLE_NUMBER);
      }
      return id.longValue();
    }

    private String name(String field) {
      JsonNode name = require(field);
      if (!name.isTextual() || name.textValue().length() > MAX_NAME_LENGTH) {
        throw wrong(field, "must be a string of at most " + MAX_NAME_LENGTH + " characters.");
      }
      if (!StandardCharsets.UTF_8.newEncoder().canEncode(name.textValue())) {
        throw wrong(field, "holds half of a surrogate pair.");
      }
      return name.textValue();
    }

    private OffsetDateTime dateOfBirth() {
      try {
        return OffsetDateTime.parse(require("dateOfBirth").asText(), DATE);
      } catch (DateTimeParseException e) {
        throw wrong(
            "dateOfBirth",
            "must be an ISO 8601 date and time with an offset, such as 1998-06-19T15:00:00+02:00.");
      }
    }

    private JsonNode require(String field) {
      JsonNode value = find(field);
      if (value == null) {
        throw wrong(field, "is missing.");
      }
      return value;
    }

    private @Nullable JsonNode find(String field) {
      JsonNode found = null;
      for (Map.Entry<String, JsonNode> member : object.properties()) {
        if (member.getKey().equalsIgnoreCase(field)) {
          if (found != null) {
            throw wrong(field, "is given twice.");
          }
          found = member.getValue();
        }
      }
      return found == null || found.isNull() ? null : found;
    }

    private Problem wrong(String field, String complaint) {
      return Problem.inField(place.isEmpty() ? field : place + "." + field, complaint);
    }
  }
}
