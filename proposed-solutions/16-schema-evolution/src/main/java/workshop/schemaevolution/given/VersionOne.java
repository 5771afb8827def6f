package workshop.schemaevolution.given;

import java.io.IOException;
import java.util.concurrent.ExecutionException;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.avro.message.BinaryMessageDecoder;
import org.apache.avro.message.BinaryMessageEncoder;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;
import workshop.support.Settings;

/**
 * The shop as it is deployed today. You cannot change it, and it keeps running together with
 * version 2.
 */
public final class VersionOne {
  private static final Schema SCHEMA =
      new Schema.Parser()
          .parse(
              """
              {"type": "record", "name": "Order", "namespace": "shop", "fields": [
                {"name": "id", "type": "string"},
                {"name": "cents", "type": "long"},
                {"name": "fax", "type": "string"},
                {"name": "giftWrap", "type": "boolean", "default": false}
              ]}
              """);

  private final Settings settings;
  private final String topic;
  private final SchemaTopic schemas;

  public VersionOne(Settings settings, String topic, SchemaTopic schemas) {
    this.settings = settings;
    this.topic = topic;
    this.schemas = schemas;
  }

  public void placeOrder() throws ExecutionException, InterruptedException, IOException {
    schemas.register(SCHEMA);
    GenericRecord order =
        new GenericRecordBuilder(SCHEMA)
            .set("id", "old-1")
            .set("cents", 1999L)
            .set("fax", "555-0100")
            .build();
    byte[] value = new BinaryMessageEncoder<>(GenericData.get(), SCHEMA).encode(order).array();
    try (var producer =
        new KafkaProducer<>(
            settings.clientProperties(), new StringSerializer(), new ByteArraySerializer())) {
      producer.send(new ProducerRecord<>(topic, "old-1", value)).get();
    }
  }

  public void printOrders() {
    var decoder = new BinaryMessageDecoder<GenericRecord>(GenericData.get(), SCHEMA, schemas);
    WholeTopic.read(
        settings,
        topic,
        new ByteArrayDeserializer(),
        value -> {
          try {
            System.out.println("v1 reads " + decoder.decode(value));
          } catch (IOException | AvroRuntimeException e) {
            System.out.println("v1 cannot read an order: " + e.getMessage());
          }
        });
  }
}
