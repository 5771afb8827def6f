package workshop.generator;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import java.util.SplittableRandom;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Payments as JSON, keyed by account. Every sixth record is one that a consumer must expect. */
final class Payments implements Records {
  private static final int ACCOUNTS = 9;
  private static final int ODD_ONE_EVERY = 6;

  private final SplittableRandom random;
  private final boolean damaging;
  private long count;
  private String account = "";
  private String json = "";

  private Payments(Seed seed, boolean damaging) {
    this.random = seed.random();
    this.damaging = damaging;
  }

  /** Some are sent twice, as by a sender that missed the acknowledgement. */
  static Payments withRepeats(Seed seed) {
    return new Payments(seed, false);
  }

  /** Some are cut short, and so are not JSON. */
  static Payments withDamage(Seed seed) {
    return new Payments(seed, true);
  }

  @Override
  public ProducerRecord<byte[], byte[]> next(String topic) {
    boolean odd = ++count % ODD_ONE_EVERY == 0;
    if (damaging || !odd) {
      String id = HexFormat.of().toHexDigits(random.nextLong(), 12);
      account = "account-" + random.nextInt(1, ACCOUNTS + 1);
      int cents = random.nextInt(100, 20_000);
      json = "{\"id\":\"" + id + "\",\"account\":\"" + account + "\",\"cents\":" + cents + "}";
    }
    String value = damaging && odd ? json.substring(0, json.length() / 2) : json;
    return new ProducerRecord<>(topic, account.getBytes(UTF_8), value.getBytes(UTF_8));
  }
}
