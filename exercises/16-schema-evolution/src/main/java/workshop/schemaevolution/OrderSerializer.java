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
import workshop.support.Todo;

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
    // TODO step 2. In `OrderSerializer.toAvro`, build a record of your schema from the order.
    throw Todo.step(2, "Write an order");
  }
}
