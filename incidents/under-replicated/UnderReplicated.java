import java.time.Instant;
import org.apache.kafka.clients.admin.NewTopic;
import org.jspecify.annotations.NullMarked;
import workshop.cluster.Node;
import workshop.incidents.Incident;
import workshop.incidents.services.Order;
import workshop.incidents.shop.Shop;

/** The topic has two replicas and needs both in sync, and a broker crashes. */
@NullMarked
public final class UnderReplicated implements Incident {
  @Override
  public void setUp(Shop shop) {
    Node broker = shop.pickBroker();
    shop.createOrders(new NewTopic(Order.TOPIC, shop.between(3, 6), (short) 2), Instant.now());
    shop.open(1);
    shop.cluster().kill(broker.name());
    shop.await(() -> shop.checkout().log().has("NOT_ENOUGH_REPLICAS"));
    shop.await(() -> shop.customers().refused() > 0);
  }
}
