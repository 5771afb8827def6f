import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.NullMarked;
import workshop.incidents.Incident;
import workshop.incidents.shop.Shop;

/** The topic has one partition, so only one instance of billing gets any work. */
@NullMarked
public final class IdleConsumers implements Incident {
  @Override
  public void setUp(Shop shop) {
    // One instance charges 60 orders a second, which is half of them.
    shop.provider().takesForEachCharge(Duration.ofMillis(16));
    shop.customers().ordersPerSecond(125);
    shop.customers().eachOrdersOnce();
    shop.createOrders(1);
    shop.addBacklog(shop.between(150, 200), Instant.now());
    int instances = shop.between(3, 4);
    shop.fact("instances", instances);
    shop.open(instances);
    shop.awaitLag();
  }
}
