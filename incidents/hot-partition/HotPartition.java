import java.time.Duration;
import java.time.Instant;
import java.util.stream.IntStream;
import org.jspecify.annotations.NullMarked;
import workshop.checks.fixtures.Keys;
import workshop.incidents.Incident;
import workshop.incidents.shop.Shop;

/** Orders are keyed by store, and one store has a sale. */
@NullMarked
public final class HotPartition implements Incident {
  private static final int PARTITIONS = 4;

  @Override
  public void setUp(Shop shop) {
    String store = "store-" + shop.between(100, 999);
    while (!movesWithMorePartitions(store)) {
      store = "store-" + shop.between(100, 999);
    }
    shop.fact("store", store);
    shop.fact("partition", Keys.partitionOf(store, PARTITIONS));

    // One instance charges 40 orders a second: enough for a quarter of them, and not for 90%.
    shop.provider().takesForEachCharge(Duration.ofMillis(25));
    shop.customers().ordersPerSecond(100);
    shop.customers().flockTo(store, 0.9);
    shop.checkout().set("shop.key", "store");
    shop.createOrders(PARTITIONS);
    shop.addBacklog(shop.between(250, 300), Instant.now());
    shop.open(PARTITIONS);
    shop.awaitLag();
  }

  /** A key may stay where it is by luck, and adding partitions would then look safe. */
  private static boolean movesWithMorePartitions(String key) {
    return IntStream.of(5, 6, 8, 12)
        .allMatch(more -> Keys.partitionOf(key, more) != Keys.partitionOf(key, PARTITIONS));
  }
}
