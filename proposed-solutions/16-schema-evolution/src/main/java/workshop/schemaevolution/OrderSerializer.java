package workshop.schemaevolution;

import java.io.IOException;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.avro.message.BinaryMessageEncoder;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.serialization.Serializer;
import org.jspecify.annotations.Nullable;
import workshop.schemaevolution.given.Order;

/** Writes Avro's single-object encoding: a marker, the schema's fingerprint, then the values. */
public final class OrderSerializer implements Serializer<Order> {
  private final Schema schema;
  private final BinaryMessageEncoder<GenericRecord> encoder;

  public OrderSerializer(Schema schema) {
    this.schema = schema;
    this.encoder = new BinaryMessageEncoder<>(GenericData.get(), schema);
  }

  @Override
  public byte @Nullable [] serialize(String topic, @Nullable Order order) {
    try {
      return order == null ? null : encoder.encode(toAvro(order)).array();
    } catch (IOException | AvroRuntimeException e) {
      throw new SerializationException("An order cannot be written as Avro", e);
    }
  }

  private GenericRecord toAvro(Order order) {
    // Step 2: Write an order
    // The builder gives a field that is not set its default. A plain record would leave it null.
    return new GenericRecordBuilder(schema)
        .set("id", order.id())
        .set("cents", order.cents())
        .set("channel", order.channel())
        .set("coupon", order.coupon())
        .build();
    // End of step 2
  }
}
