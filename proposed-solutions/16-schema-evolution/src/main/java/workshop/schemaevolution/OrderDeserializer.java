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

/** Reads an order of any version as one of version 2. */
public final class OrderDeserializer implements Deserializer<Order> {
  private final BinaryMessageDecoder<GenericRecord> decoder;

  public OrderDeserializer(Schema schema, SchemaStore schemas) {
    this.decoder = createDecoder(schema, schemas);
  }

  private static BinaryMessageDecoder<GenericRecord> createDecoder(
      Schema schema, SchemaStore schemas) {
    // Step 3: Create the decoder
    // The bytes hold no field names. The writer's schema, from the store, says which fields they
    // hold. The reader's schema says which fields the result has.
    return new BinaryMessageDecoder<>(GenericData.get(), schema, schemas);
    // End of step 3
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
    // Step 4: Read an order
    // Avro's strings are of its own class, Utf8, so a cast to String would fail.
    Object coupon = avro.get("coupon");
    return new Order(
        avro.get("id").toString(),
        (long) avro.get("cents"),
        avro.get("channel").toString(),
        coupon == null ? null : coupon.toString());
    // End of step 4
  }
}
