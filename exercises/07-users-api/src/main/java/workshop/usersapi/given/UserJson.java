package workshop.usersapi.given;

import java.util.Objects;
import org.apache.kafka.common.errors.SerializationException;
import org.jspecify.annotations.Nullable;
import workshop.deserialization.UserDeserializer;
import workshop.serialization.UserSerializer;
import workshop.support.User;

/** Users as the API answers them, which is also how it writes them to the topic. */
public final class UserJson {
  private static final UserDeserializer DESERIALIZER = new UserDeserializer();
  private static final UserSerializer SERIALIZER = new UserSerializer();
  private static final String TOPIC = "users";

  private UserJson() {}

  public static byte[] of(User user) {
    return Objects.requireNonNull(SERIALIZER.serialize(TOPIC, user));
  }

  /** Any producer's JSON in our own spelling, or null unless it is a whole user with this id. */
  public static byte @Nullable [] normalize(long id, byte[] value) {
    try {
      User user = DESERIALIZER.deserialize(TOPIC, value);
      boolean whole =
          user != null
              && user.id() == id
              && user.firstName() != null
              && user.lastName() != null
              && user.dateOfBirth() != null;
      return whole ? SERIALIZER.serialize(TOPIC, user) : null;
    } catch (SerializationException e) {
      return null;
    }
  }
}
