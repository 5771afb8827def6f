package workshop.generator;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.SplittableRandom;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Sales in twenty shops: the shop as key, and the amount in cents as text. */
final class Sales implements Records {
  private static final int SHOPS = 20;

  private final SplittableRandom random;

  Sales(Seed seed) {
    this.random = seed.random();
  }

  @Override
  public ProducerRecord<byte[], byte[]> next(String topic) {
    String shop = "shop-" + random.nextInt(1, SHOPS + 1);
    String cents = Integer.toString(random.nextInt(100, 5000));
    return new ProducerRecord<>(topic, shop.getBytes(UTF_8), cents.getBytes(UTF_8));
  }
}
