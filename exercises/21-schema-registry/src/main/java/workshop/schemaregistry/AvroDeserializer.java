package workshop.schemaregistry;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.DecoderFactory;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.serialization.Deserializer;
import org.jspecify.annotations.Nullable;
import workshop.schemaregistry.given.RegistryClient;
import workshop.support.Todo;

/** Reads a value of any registered schema as one of the reader's own. */
public final class AvroDeserializer implements Deserializer<GenericRecord> {
  private final RegistryClient registry;
  private final Schema readerSchema;

  /** By the id of the writer's schema. What an id stands for never changes. */
  private final Map<Integer, GenericDatumReader<GenericRecord>> readers = new HashMap<>();

  public AvroDeserializer(RegistryClient registry, Schema readerSchema) {
    this.registry = registry;
    this.readerSchema = readerSchema;
  }

  @Override
  public @Nullable GenericRecord deserialize(String topic, byte @Nullable [] value) {
    try {
      return value == null ? null : decode(value);
    } catch (IOException | AvroRuntimeException e) {
      throw new SerializationException("The value cannot be read as Avro", e);
    }
  }

  private GenericRecord decode(byte[] value) throws IOException {
    // TODO step 3. In `AvroDeserializer.decode`, throw unless the first byte is zero. Look the
    // writer's schema up, once for each id, and read the rest into `readerSchema`.
    throw Todo.step(3, "Look up and read");
  }
}
