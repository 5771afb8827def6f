package workshop.serialization;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.serialization.Serializer;
import org.jspecify.annotations.Nullable;
import workshop.support.User;

/** Turns a user into a record's value, UTF-8 JSON. */
public final class UserSerializer implements Serializer<User> {
  private final ObjectMapper mapper = createMapper();

  private static ObjectMapper createMapper() {
    // Step 2: Set up Jackson
    return JsonMapper.builder()
        .addModule(new JavaTimeModule())
        // By default Jackson writes a date as a number, which has no time-zone offset.
        .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
        .build();
    // End of step 2
  }

  @Override
  public byte @Nullable [] serialize(String topic, @Nullable User user) {
    // Step 3: Turn a user into bytes
    if (user == null) {
      // A tombstone has no value at all. Jackson would write the text "null".
      return null;
    }
    try {
      return mapper.writeValueAsBytes(user);
    } catch (JsonProcessingException e) {
      throw new SerializationException("User " + user.id() + " cannot be written as JSON", e);
    }
    // End of step 3
  }
}
