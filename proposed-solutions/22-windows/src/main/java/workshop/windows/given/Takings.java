package workshop.windows.given;

import java.time.Instant;
import org.apache.kafka.common.serialization.Serde;
import workshop.streams.given.Values;

/** The sum of a shop's sales in the window that has this start. The key is the shop's name. */
public record Takings(Instant start, long cents) {
  public static final Serde<Takings> SERDE = Values.json(Takings.class);
}
