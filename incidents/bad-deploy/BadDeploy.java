import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.stream.Collectors;
import org.jspecify.annotations.NullMarked;
import workshop.incidents.Incident;
import workshop.incidents.services.Order;
import workshop.incidents.shop.ServiceLog;
import workshop.incidents.shop.Shop;

/** For a while, a faulty version of billing commits orders and charges none of them. */
@NullMarked
public final class BadDeploy implements Incident {
  @Override
  public void setUp(Shop shop) {
    shop.customers().ordersPerSecond(100);
    shop.createOrders(shop.between(2, 4));
    shop.open(1);
    long beforeDeploy = shop.books().confirmed() + shop.between(20, 60);
    shop.await(() -> shop.books().confirmed() >= beforeDeploy);

    // With no order near the deployment, any time from its log lines is the right one.
    shop.customers().pause();
    shop.await(() -> shop.customers().longestWait().isZero() && shop.books().backlog() == 0);
    Instant deployed = Instant.now().truncatedTo(ChronoUnit.SECONDS).plusSeconds(1);
    shop.await(() -> Instant.now().isAfter(deployed));
    shop.billing().set("shop.version", "2.4.0").restart();
    shop.fact("time", ServiceLog.TIME.format(deployed));
    shop.fact(
        "offsets",
        shop.committedOffsets().entrySet().stream()
            .map(at -> Order.TOPIC + "," + at.getKey() + "," + at.getValue())
            .collect(Collectors.joining(" ")));

    shop.customers().start();
    int missed = shop.between(60, 160);
    shop.await(() -> shop.books().backlog() >= missed);
    shop.billing().scale(0);
  }
}
