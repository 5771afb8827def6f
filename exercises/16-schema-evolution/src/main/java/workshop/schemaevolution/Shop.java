package workshop.schemaevolution;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.ExecutionException;
import org.apache.avro.Schema;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import workshop.schemaevolution.given.Order;
import workshop.schemaevolution.given.SchemaTopic;
import workshop.schemaevolution.given.VersionOne;
import workshop.schemaevolution.given.WholeTopic;
import workshop.support.Settings;

/** The middle of an upgrade: versions 1 and 2 both write orders, and both read them all. */
public final class Shop {
  private static final List<Order> ORDERS =
      List.of(new Order("new-1", 4500, "app", "SPRING"), new Order("new-2", 1250, "web", null));

  public static void main(String[] args)
      throws ExecutionException, InterruptedException, IOException {
    Settings settings = Settings.load();
    String topic = settings.topic("avro-orders");
    String schemasTopic = settings.prefixed("avro-schemas");
    settings.requireCluster(topic, schemasTopic);

    Schema schema = OrderSchema.versionTwo();
    SchemaTopic schemas = new SchemaTopic(settings, schemasTopic);
    VersionOne versionOne = new VersionOne(settings, topic, schemas);

    versionOne.placeOrder();
    schemas.register(schema);
    try (var producer =
        new KafkaProducer<>(
            settings.clientProperties(), new StringSerializer(), new OrderSerializer(schema))) {
      for (Order order : ORDERS) {
        producer.send(new ProducerRecord<>(topic, order.id(), order)).get();
      }
    }

    versionOne.printOrders();
    WholeTopic.read(
        settings,
        topic,
        new OrderDeserializer(schema, schemas),
        order -> System.out.println("v2 reads " + order));
  }
}
