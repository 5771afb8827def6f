package workshop.streams.given;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import java.io.IOException;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import workshop.deserialization.UserDeserializer;
import workshop.serialization.UserSerializer;
import workshop.support.User;

/** A serde is a serializer and a deserializer together. These are all JSON. */
public final class Values {
  private static final ObjectMapper JSON =
      new ObjectMapper()
          .registerModule(new JavaTimeModule())
          .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          // Otherwise a missing number would count as 0, and 19.99 cents as 19.
          .enable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
          .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  public static final Serde<User> USER =
      Serdes.serdeFrom(new UserSerializer(), new UserDeserializer());
  public static final Serde<Purchase> PURCHASE = json(Purchase.class);
  public static final Serde<Spending> SPENDING = json(Spending.class);

  private Values() {}

  public static <T> Serde<T> json(Class<T> type) {
    return Serdes.serdeFrom(
        (topic, value) -> {
          try {
            return value == null ? null : JSON.writeValueAsBytes(value);
          } catch (IOException e) {
            throw new SerializationException(e);
          }
        },
        (topic, bytes) -> {
          try {
            return bytes == null ? null : JSON.readValue(bytes, type);
          } catch (IOException e) {
            throw new SerializationException("Not a " + type.getSimpleName() + " in JSON", e);
          }
        });
  }
}
