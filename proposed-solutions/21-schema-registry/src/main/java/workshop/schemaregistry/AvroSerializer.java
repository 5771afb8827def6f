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
    // Step 2: Register and write
    // If the registry refuses the schema, this throws, and send() never queues the record.
    int id =
        ids.computeIfAbsent(
            new Registration(topic + "-value", value.getSchema()),
            it -> registry.register(it.subject(), it.schema()));
    var bytes = new ByteArrayOutputStream();
    bytes.write(ByteBuffer.allocate(5).put((byte) 0).putInt(id).array());
    Encoder encoder = EncoderFactory.get().binaryEncoder(bytes, null);
    new GenericDatumWriter<GenericRecord>(value.getSchema()).write(value, encoder);
    encoder.flush();
    return bytes.toByteArray();
    // End of step 2
  }
}
