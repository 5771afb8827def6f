package workshop.generator;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.SplittableRandom;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Purchases by a few users, so that totals are seen to grow. The key is the shop, not the user. */
final class ShopPurchases implements Records {
  private static final int USERS = 5;
  private static final List<String> SHOPS = List.of("airport", "harbour", "market", "station");

  private final SplittableRandom random;

  ShopPurchases(Seed seed) {
    this.random = seed.random();
  }

  @Override
  public ProducerRecord<byte[], byte[]> next(String topic) {
    String shop = SHOPS.get(random.nextInt(SHOPS.size()));
    String purchase =
        "{\"userId\":"
            + random.nextInt(1, USERS + 1)
            + ",\"cents\":"
            + random.nextInt(100, 5000)
            + "}";
    return new ProducerRecord<>(topic, shop.getBytes(UTF_8), purchase.getBytes(UTF_8));
  }
}
