import java.time.Instant;
import java.util.List;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.jspecify.annotations.NullMarked;
import workshop.incidents.Incident;
import workshop.incidents.services.Order;
import workshop.incidents.shop.Shop;

/** One record is not JSON, and billing crashes on it after each restart. */
@NullMarked
public final class PoisonPill implements Incident {
  @Override
  public void setUp(Shop shop) {
    shop.createOrders(shop.between(3, 6));
    shop.addBacklog(shop.between(10, 60), Instant.now());
    String customer = "customer-" + shop.between(1, 899);
    var csv = new ProducerRecord<>(Order.TOPIC, customer, "store-7;" + customer + ";25,99 EUR");
    RecordMetadata pill = shop.topics().send(List.of(csv)).getFirst();
    shop.addBacklog(shop.between(100, 300), Instant.now());
    shop.fact("partition", pill.partition());
    shop.fact("offset", pill.offset());
    shop.fact("next", pill.offset() + 1);

    shop.open(1);
    shop.await(() -> shop.billing().crashes() > 0);
    shop.awaitLag();
  }
}
