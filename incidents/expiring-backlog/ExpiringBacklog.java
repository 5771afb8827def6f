import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.admin.NewTopic;
import org.jspecify.annotations.NullMarked;
import workshop.checks.verdict.Diagnosis;
import workshop.incidents.Incident;
import workshop.incidents.services.Order;
import workshop.incidents.shop.ServiceLog;
import workshop.incidents.shop.Shop;

/** Billing has been stopped for nearly as long as the topic keeps its records. */
@NullMarked
public final class ExpiringBacklog implements Incident {
  private static final Duration RETENTION = Duration.ofDays(3);
  private static final Duration TIME_LEFT = Duration.ofMinutes(30);
  private static final Duration BETWEEN_CHARGES = Duration.ofMillis(500);

  private final Instant sale = Instant.now().minus(RETENTION).plus(TIME_LEFT);
  private boolean hasSkippedAhead;

  @Override
  public void setUp(Shop shop) {
    // Today's orders start a new segment, so the sale's segments expire by themselves.
    Map<String, String> settings =
        Map.of("retention.ms", Long.toString(RETENTION.toMillis()), "segment.ms", "3600000");
    shop.createOrders(
        new NewTopic(Order.TOPIC, shop.between(3, 6), (short) 3).configs(settings), sale);
    shop.addBacklog(shop.between(5500, 7000), sale);
    shop.fact("expiry", ServiceLog.TIME.format(sale.plus(RETENTION)));

    shop.provider().takesOneChargeEvery(BETWEEN_CHARGES);
    shop.customers().ordersPerSecond(1);
    shop.billing()
        .log()
        .add("billing", "--- still scaled to 0, for maintenance on the day of the sale");
    shop.open(0);
  }

  /** Catching up would take an hour. If the backlog will last that long, the check skips ahead. */
  @Override
  public Optional<Diagnosis> judge(Shop shop) {
    long retention =
        Long.parseLong(shop.topics().settings(Order.TOPIC).getOrDefault("retention.ms", "-1"));
    long chargesInTime =
        Math.max(0, retention - Duration.between(sale, Instant.now()).toMillis())
            / BETWEEN_CHARGES.toMillis();
    long tooLate = shop.books().backlog() - chargesInTime;
    if (retention >= 0 && tooLate > 0 && !hasSkippedAhead) {
      return Optional.of(
          new Diagnosis(
              "Billing runs, but at its pace about %,d paid orders will be gone before it gets to them."
                  .formatted(tooLate),
              "Each order that waits is still there when billing gets to it.",
              "",
              "The age of the oldest orders, and be quick."));
    }
    hasSkippedAhead = true;
    shop.provider().takesOneChargeEvery(Duration.ZERO);
    shop.provider().takesForEachCharge(Duration.ZERO);
    shop.customers().ordersPerSecond(40);
    return Optional.empty();
  }
}
