package workshop.usersapi.given;

import static com.fasterxml.jackson.databind.cfg.CoercionAction.Fail;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.cfg.CoercionInputShape;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import java.io.IOException;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.NullUnmarked;
import workshop.support.User;

/** A user in a request. The date is text, because Jackson would read 19980619 as a day in 1970. */
@NullUnmarked
record UserRequest(Long id, String firstName, String lastName, String dateOfBirth) {
  private static final int MAX_BODY_BYTES = 4 * 1024 * 1024;
  private static final JsonMapper JSON =
      JsonMapper.builder()
          .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_PROPERTIES)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          // By default Jackson converts between types, and would read the id 1.5 as 1.
          .withCoercionConfigDefaults(
              all -> List.of(CoercionInputShape.values()).forEach(it -> all.setCoercion(it, Fail)))
          .build();

  static <T> T bind(Context ctx, Class<T> type) {
    // A browser lets any page post a form or plain text here, but asks us before it sends JSON.
    if (!String.valueOf(ctx.contentType()).matches("(?i)application/json\\s*(;.*)?")) {
      throw new HttpResponseException(415, "Send the header Content-Type: application/json.");
    }
    try {
      byte[] json = ctx.bodyInputStream().readNBytes(MAX_BODY_BYTES + 1);
      if (json.length > MAX_BODY_BYTES) {
        throw new HttpResponseException(413, "A body holds at most " + MAX_BODY_BYTES + " bytes.");
      }
      return present(JSON.readValue(json, type), "body");
    } catch (IOException e) {
      var path = new StringJoiner(".").setEmptyValue("body");
      if (e instanceof JsonMappingException wrong) {
        for (var step : wrong.getPath()) {
          path.add(step.getIndex() < 0 ? step.getFieldName() : "[" + step.getIndex() + "]");
        }
      }
      throw invalid(path.toString(), "has the wrong type, or is not valid JSON.");
    }
  }

  /** The prefix names an element of a batch, such as "[3].", and is otherwise empty. */
  User toUser(Long id, String prefix) {
    long key = present(id, prefix + "id");
    String first = name(firstName, prefix + "firstName");
    String last = name(lastName, prefix + "lastName");
    // ISO 8601 also allows +0200 for +02:00.
    String date = String.valueOf(dateOfBirth).replaceFirst("([+-]\\d\\d)(\\d\\d)$", "$1:$2");
    try {
      return new User(key, first, last, OffsetDateTime.parse(date));
    } catch (DateTimeParseException e) {
      throw invalid(prefix + "dateOfBirth", "must be in the form 1998-06-19T15:00:00+02:00.");
    }
  }

  private static String name(String text, String field) {
    if (present(text, field).length() > 1000 || !UTF_8.newEncoder().canEncode(text)) {
      throw invalid(field, "must be valid Unicode of at most 1000 characters.");
    }
    return text;
  }

  static <T> T present(T value, String field) {
    if (value == null) {
      throw invalid(field, "is missing.");
    }
    return value;
  }

  static HttpResponseException invalid(String field, String complaint) {
    return new HttpResponseException(400, field + " " + complaint, Map.of("field", field));
  }
}
