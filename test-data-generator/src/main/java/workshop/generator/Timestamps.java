package workshop.generator;

import static java.nio.charset.StandardCharsets.UTF_8;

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

  Timestamps(Seed seed) {
    this.clock = seed.clock();
  }

  @Override
  public ProducerRecord<byte[], byte[]> next(String topic) {
    key = key % KEYS + 1;
    byte[] now = WITH_MILLISECONDS.format(clock.instant()).getBytes(UTF_8);
    return new ProducerRecord<>(topic, Integer.toString(key).getBytes(UTF_8), now);
  }
}
