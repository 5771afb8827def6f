package workshop.generator;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import org.apache.kafka.clients.producer.ProducerRecord;

/** A first hundred users, then new users, and updates and deletions of users that exist. */
final class UserChanges implements Records {
  static final int FIRST_USERS = 100;

  private static final int NEW_PERCENT = 40;
  private static final int UPDATE_PERCENT = 40;
  private static final int MOST_REMEMBERED = 1000;

  private final SplittableRandom random;
  private final List<Person> changeable = new ArrayList<>();
  private long lastId;

  UserChanges(Seed seed) {
    this.random = seed.random();
  }

  @Override
  public ProducerRecord<byte[], byte[]> next(String topic) {
    int roll = random.nextInt(100);
    if (lastId < FIRST_USERS || changeable.isEmpty() || roll < NEW_PERCENT) {
      if (changeable.size() == MOST_REMEMBERED) {
        takeAny();
      }
      return remember(Person.invent(++lastId, random)).toRecord(topic);
    }
    Person person = takeAny();
    return roll < NEW_PERCENT + UPDATE_PERCENT
        ? remember(person.renamed(random)).toRecord(topic)
        : Person.tombstone(topic, person.id());
  }

  private Person remember(Person person) {
    changeable.add(person);
    return person;
  }

  private Person takeAny() {
    int last = changeable.size() - 1;
    Collections.swap(changeable, random.nextInt(changeable.size()), last);
    return changeable.remove(last);
  }
}
