package workshop.generator;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.SplittableRandom;
import org.apache.kafka.clients.producer.ProducerRecord;

/**
 * An invented {@link workshop.support.User}.
 *
 * @param firstName like the last name and the time-zone offset, an index into the origin's list
 */
record Person(long id, Origin origin, int firstName, int lastName, LocalDateTime born, int offset) {
  private static final long EARLIEST_BIRTH = LocalDate.of(1950, 1, 1).toEpochDay();
  private static final int DAYS_OF_BIRTH = 56 * 365;

  static Person invent(long id, SplittableRandom random) {
    Origin origin = Origin.ALL.get(random.nextInt(Origin.ALL.size()));
    return new Person(
        id,
        origin,
        random.nextInt(origin.firstNames().size()),
        random.nextInt(origin.lastNames().size()),
        LocalDate.ofEpochDay(EARLIEST_BIRTH + random.nextInt(DAYS_OF_BIRTH))
            .atStartOfDay()
            .plusMinutes(random.nextInt(24 * 60)),
        random.nextInt(origin.offsets().size()));
  }

  /** The same person with another last name. */
  Person renamed(SplittableRandom random) {
    int names = origin.lastNames().size();
    int other = (lastName + 1 + random.nextInt(names - 1)) % names;
    return new Person(id, origin, firstName, other, born, offset);
  }

  ProducerRecord<byte[], byte[]> toRecord(String topic) {
    return new ProducerRecord<>(topic, key(id), json().getBytes(UTF_8));
  }

  static ProducerRecord<byte[], byte[]> tombstone(String topic, long id) {
    return new ProducerRecord<>(topic, key(id), null);
  }

  private static byte[] key(long id) {
    return ByteBuffer.allocate(Long.BYTES).putLong(id).array();
  }

  private String json() {
    return "{\"id\":"
        + id
        + (",\"firstName\":\"" + origin.firstNames().get(firstName))
        + ("\",\"lastName\":\"" + origin.lastNames().get(lastName))
        + ("\",\"dateOfBirth\":\"" + DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(born))
        + origin.offsets().get(offset)
        + "\"}";
  }
}
