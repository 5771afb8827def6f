package workshop.usersapi.it;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** Users as text, written without the solution's serializer. */
final class Json {
  static final ObjectMapper MAPPER = new ObjectMapper();
  static final String BIRTH = "1998-06-19T15:00:00+02:00";

  private Json() {}

  static String user(long id, String firstName) {
    return "{\"id\":"
        + id
        + ",\"firstName\":\""
        + firstName
        + "\",\"lastName\":\"Byron\",\"dateOfBirth\":\""
        + BIRTH
        + "\"}";
  }

  static String users(LongStream ids) {
    return ids.mapToObj(id -> user(id, "Ada")).collect(Collectors.joining(",", "[", "]"));
  }

  static JsonNode served(long id, String firstName) {
    return parse(user(id, firstName));
  }

  static JsonNode parse(String text) {
    try {
      return MAPPER.readTree(text);
    } catch (JsonProcessingException e) {
      throw new AssertionError("Not JSON: " + text, e);
    }
  }
}
