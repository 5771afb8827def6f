package workshop.schemaregistry;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.Encoder;
import org.apache.avro.io.EncoderFactory;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.serialization.Serializer;
import org.jspecify.annotations.Nullable;
import workshop.schemaregistry.given.RegistryClient;
import workshop.support.Todo;

/** Writes values in the registry's wire format: a zero byte, the schema's id, then Avro. */
public final class AvroSerializer implements Serializer<GenericRecord> {
  private record Registration(String subject, Schema schema) {}

  private final RegistryClient registry;

  /** Threads may share a producer, and so its serializer. */
  private final Map<Registration, Integer> ids = new ConcurrentHashMap<>();

  public AvroSerializer(RegistryClient registry) {
    this.registry = registry;
  }

  @Override
  public byte @Nullable [] serialize(String topic, @Nullable GenericRecord value) {
    try {
      return value == null ? null : encode(topic, value);
    } catch (IOException e) {
      throw new SerializationException("The value cannot be written as Avro", e);
    }
  }

  private byte[] encode(String topic, GenericRecord value) throws IOException {
    // TODO step 2. In `AvroSerializer.encode`, register the value's schema under the subject
    // `TOPIC-value`, once for each schema. Return a zero byte, the id in four bytes (big-endian),
    // then the value in Avro's binary encoding. Several threads may call it at once.
    throw Todo.step(2, "Register and write");
  }
}
