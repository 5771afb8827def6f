package workshop.generator;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.time.InstantSource;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import org.apache.kafka.clients.producer.ProducerRecord;

/** The keys 1 to 10 in turn, each with the time, so that a reader sees which records are gone. */
final class Timestamps implements Records {
  private static final int KEYS = 10;
  private static final DateTimeFormatter WITH_MILLISECONDS =
      new DateTimeFormatterBuilder().appendInstant(3).toFormatter();

  private final InstantSource clock;
  private int key;
  private long formattedMillis = -1;
  private byte[] formatted = {};

  Timestamps(Seed seed) {
    this.clock = seed.clock();
  }

  @Override
  public ProducerRecord<byte[], byte[]> next(String topic) {
    key = key % KEYS + 1;
    long now = clock.millis();
    // At full speed a thousand records share a millisecond, and formatting costs more than sending.
    if (now != formattedMillis) {
      formattedMillis = now;
      formatted = WITH_MILLISECONDS.format(Instant.ofEpochMilli(now)).getBytes(UTF_8);
    }
    return new ProducerRecord<>(topic, Integer.toString(key).getBytes(UTF_8), formatted);
  }
}
