import java.time.Instant;
import java.util.stream.Collectors;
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
    Node broker = shop.cluster().brokers().get(shop.between(0, 2));
    shop.fact("broker", broker.name());
    shop.fact(
        "others",
        shop.cluster().brokers().stream()
            .filter(other -> !other.equals(broker))
            .map(other -> Integer.toString(other.id()))
            .collect(Collectors.joining(",")));

    shop.createOrders(new NewTopic(Order.TOPIC, shop.between(3, 6), (short) 2), Instant.now());
    shop.open(1);
    shop.cluster().kill(broker.name());
    shop.await(() -> shop.checkout().log().has("NOT_ENOUGH_REPLICAS"));
    shop.await(() -> shop.customers().refused() > 0);
  }
}
