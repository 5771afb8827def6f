package workshop.generator;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.util.SplittableRandom;
import org.apache.kafka.clients.producer.ProducerRecord;

/**
 * An invented {@link workshop.support.User}. Its JSON is put together from ready bytes, because at
 * full speed a general serializer would take more time than Kafka's producer does.
 *
 * @param firstName like the last name and the time-zone offset, an index into the origin's list
 */
record Person(
    long id,
    Origin origin,
    int firstName,
    int lastName,
    LocalDate born,
    int minuteOfDay,
    int offset) {
  private static final long EARLIEST_BIRTH = LocalDate.of(1950, 1, 1).toEpochDay();
  private static final int DAYS_OF_BIRTH = 56 * 365;

  private static final byte[] ID = utf8("{\"id\":");
  private static final byte[] FIRST_NAME = utf8(",\"firstName\":\"");
  private static final byte[] LAST_NAME = utf8("\",\"lastName\":\"");
  private static final byte[] DATE_OF_BIRTH = utf8("\",\"dateOfBirth\":\"");
  private static final byte[] END = utf8("\"}");
  private static final int FIXED_BYTES =
      ID.length
          + FIRST_NAME.length
          + LAST_NAME.length
          + DATE_OF_BIRTH.length
          + "1998-06-19T15:00:00".length()
          + END.length;

  static Person invent(long id, SplittableRandom random) {
    Origin origin = Origin.ALL.get(random.nextInt(Origin.ALL.size()));
    return new Person(
        id,
        origin,
        random.nextInt(origin.firstNames().size()),
        random.nextInt(origin.lastNames().size()),
        LocalDate.ofEpochDay(EARLIEST_BIRTH + random.nextInt(DAYS_OF_BIRTH)),
        random.nextInt(24 * 60),
        random.nextInt(origin.offsets().size()));
  }

  /** The same person with another last name. */
  Person renamed(SplittableRandom random) {
    int names = origin.lastNames().size();
    int other = (lastName + 1 + random.nextInt(names - 1)) % names;
    return new Person(id, origin, firstName, other, born, minuteOfDay, offset);
  }

  ProducerRecord<byte[], byte[]> toRecord(String topic) {
    return new ProducerRecord<>(topic, key(id), json());
  }

  static ProducerRecord<byte[], byte[]> tombstone(String topic, long id) {
    return new ProducerRecord<>(topic, key(id), null);
  }

  private static byte[] key(long id) {
    return ByteBuffer.allocate(Long.BYTES).putLong(id).array();
  }

  private byte[] json() {
    byte[] number = utf8(Long.toString(id));
    byte[] first = origin.firstNames().get(firstName);
    byte[] last = origin.lastNames().get(lastName);
    byte[] zone = origin.offsets().get(offset);
    ByteBuffer json =
        ByteBuffer.allocate(FIXED_BYTES + number.length + first.length + last.length + zone.length);
    json.put(ID).put(number).put(FIRST_NAME).put(first).put(LAST_NAME).put(last).put(DATE_OF_BIRTH);
    putTwoDigits(json, born.getYear() / 100);
    putTwoDigits(json, born.getYear() % 100).put((byte) '-');
    putTwoDigits(json, born.getMonthValue()).put((byte) '-');
    putTwoDigits(json, born.getDayOfMonth()).put((byte) 'T');
    putTwoDigits(json, minuteOfDay / 60).put((byte) ':');
    putTwoDigits(json, minuteOfDay % 60).put((byte) ':');
    return putTwoDigits(json, 0).put(zone).put(END).array();
  }

  private static ByteBuffer putTwoDigits(ByteBuffer json, int number) {
    return json.putShort((short) ((('0' + number / 10) << Byte.SIZE) | ('0' + number % 10)));
  }

  private static byte[] utf8(String text) {
    return text.getBytes(UTF_8);
  }
}
