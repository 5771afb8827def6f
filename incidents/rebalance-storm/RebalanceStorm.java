import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.NullMarked;
import workshop.incidents.Incident;
import workshop.incidents.shop.Shop;

/** After a rush, each batch is full, and takes longer than max.poll.interval.ms. */
@NullMarked
public final class RebalanceStorm implements Incident {
  @Override
  public void setUp(Shop shop) {
    shop.provider().takesForEachCharge(Duration.ofMillis(5));
    shop.billing().set("max.poll.records", 500).set("max.poll.interval.ms", 2000);
    shop.createOrders(3);
    // Over a full batch in each partition, so that more instances do not make the batches smaller.
    shop.addBacklog(shop.between(1800, 2100), Instant.now());

    shop.open(2);
    shop.await(() -> shop.billing().log().has("was not committed"));
  }
}
