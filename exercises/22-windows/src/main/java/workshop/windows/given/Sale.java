package workshop.windows.given;

import java.time.Instant;
import org.apache.kafka.common.serialization.Serde;
import workshop.streams.given.Values;

/** One sale, and when the till made it. On its topic, the key is the shop's name. */
public record Sale(Instant time, long cents) {
  public static final Serde<Sale> SERDE = Values.json(Sale.class);

  public Sale {
    // Streams would drop a record with a negative timestamp, and only log it.
    if (time == null || time.isBefore(Instant.EPOCH)) {
      throw new IllegalArgumentException("A sale needs a time, in 1970 or later");
    }
  }
}
