package workshop.generator;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.SplittableRandom;
import org.apache.kafka.clients.producer.ProducerRecord;

/**
 * Sales with the time at which each was made, keyed by shop. The first cover the last five minutes,
 * so that some windows close immediately. The rest follow the clock.
 */
final class TillSales implements Records {
  static final int BACKLOG = 60;

  private static final Duration BETWEEN_OLD_SALES = Duration.ofSeconds(5);
  private static final int MAX_SECONDS_OUT_OF_ORDER = 20;
  private static final int LATE_ONE_EVERY = 25;
  private static final Duration LATE_BY = Duration.ofMinutes(3);
  private static final List<String> SHOPS = List.of("airport", "harbour", "market", "station");

  private final SplittableRandom random;
  private final InstantSource clock;
  private long count;

  TillSales(Seed seed) {
    this.random = seed.random();
    this.clock = seed.clock();
  }

  @Override
  public ProducerRecord<byte[], byte[]> next(String topic) {
    String shop = SHOPS.get((int) (count++ % SHOPS.size()));
    Instant time =
        clock
            .instant()
            .truncatedTo(ChronoUnit.MILLIS)
            .minus(BETWEEN_OLD_SALES.multipliedBy(Math.max(0, BACKLOG - count)))
            .minus(count % LATE_ONE_EVERY == 0 ? LATE_BY : Duration.ZERO)
            .minusSeconds(random.nextInt(MAX_SECONDS_OUT_OF_ORDER));
    String sale = "{\"time\":\"" + time + "\",\"cents\":" + random.nextInt(100, 5000) + "}";
    return new ProducerRecord<>(topic, shop.getBytes(UTF_8), sale.getBytes(UTF_8));
  }
}
