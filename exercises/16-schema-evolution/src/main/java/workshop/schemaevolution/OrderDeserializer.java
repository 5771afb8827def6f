package workshop.schemaevolution;

import java.io.IOException;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.message.BinaryMessageDecoder;
import org.apache.avro.message.SchemaStore;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.serialization.Deserializer;
import org.jspecify.annotations.Nullable;
import workshop.schemaevolution.given.Order;
import workshop.support.Todo;

/** Reads an order of any version as one of version 2. */
public final class OrderDeserializer implements Deserializer<Order> {
  private final BinaryMessageDecoder<GenericRecord> decoder;

  public OrderDeserializer(Schema schema, SchemaStore schemas) {
    this.decoder = createDecoder(schema, schemas);
  }

  private static BinaryMessageDecoder<GenericRecord> createDecoder(
      Schema schema, SchemaStore schemas) {
    // TODO step 3. In `OrderDeserializer.createDecoder`, return a decoder that reads into your
    // schema, and looks each writer's schema up in the store.
    throw Todo.step(3, "Create the decoder");
  }

  @Override
  public @Nullable Order deserialize(String topic, byte @Nullable [] value) {
    try {
      return value == null ? null : fromAvro(decoder.decode(value));
    } catch (IOException | AvroRuntimeException e) {
      throw new SerializationException("The value is not an order that this version can read", e);
    }
  }

  private static Order fromAvro(GenericRecord avro) {
    // TODO step 4. In `fromAvro`, turn the decoded record into an `Order`.
    throw Todo.step(4, "Read an order");
  }
}
