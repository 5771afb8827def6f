import java.util.List;
import java.util.Map;
import org.apache.kafka.common.quota.ClientQuotaAlteration;
import org.apache.kafka.common.quota.ClientQuotaEntity;
import org.jspecify.annotations.NullMarked;
import workshop.incidents.Incident;
import workshop.incidents.shop.Shop;
import workshop.incidents.shop.Topics;

/** Checkout has a quota that was meant to be in kilobytes, and is in bytes. */
@NullMarked
public final class Throttled implements Incident {
  @Override
  public void setUp(Shop shop) {
    int quota = shop.between(25, 40) * 10;
    shop.fact("quota", quota);
    var checkout = new ClientQuotaEntity(Map.of(ClientQuotaEntity.CLIENT_ID, "checkout"));
    var limit = new ClientQuotaAlteration.Op("producer_byte_rate", (double) quota);
    Topics.get(
        shop.topics()
            .admin()
            .alterClientQuotas(List.of(new ClientQuotaAlteration(checkout, List.of(limit))))
            .all());

    // A request that timed out would open a new connection, which is not yet throttled.
    shop.checkout().set("delivery.timeout.ms", 120_000).set("request.timeout.ms", 60_000);
    shop.customers().ordersPerSecond(80);
    shop.createOrders(shop.between(3, 6));
    shop.open(1);
    shop.await(() -> shop.customers().longestWait().compareTo(Shop.ON_TIME) > 0);
  }
}
