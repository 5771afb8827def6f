package workshop.springboot.given;

import java.util.Map;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.springframework.kafka.support.serializer.DelegatingByTypeSerializer;
import org.springframework.kafka.support.serializer.JacksonJsonSerializer;

/**
 * Writes an object as JSON, and bytes as they are. A poison pill reaches its dead letter as bytes,
 * which a JSON serializer would turn into a Base64 string.
 */
public final class JsonOrBytesSerializer extends DelegatingByTypeSerializer {
  public JsonOrBytesSerializer() {
    super(
        Map.of(
            byte[].class,
            new ByteArraySerializer(),
            Object.class,
            new JacksonJsonSerializer<>().noTypeInfo()),
        /* assignable= */ true);
  }
}
