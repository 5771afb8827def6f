package workshop.generator;

import java.util.SplittableRandom;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Users with ids from 1. After every seven, one of those seven is deleted. */
final class NewUsers implements Records {
  private static final int USERS_PER_DELETION = 7;

  private final SplittableRandom random;
  private long lastId;
  private int sinceDeletion;

  NewUsers(Seed seed) {
    this.random = seed.random();
  }

  @Override
  public ProducerRecord<byte[], byte[]> next(String topic) {
    if (sinceDeletion == USERS_PER_DELETION) {
      sinceDeletion = 0;
      return Person.tombstone(topic, lastId - random.nextInt(USERS_PER_DELETION));
    }
    sinceDeletion++;
    return Person.invent(++lastId, random).toRecord(topic);
  }
}
