package workshop.serialization;

import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.serialization.LongSerializer;
import workshop.support.Settings;
import workshop.support.User;

/** Sends four users, then deletes the last of them. */
public final class UsersPublisher {
  private static final List<User> USERS =
      List.of(
          new User(1, "Ada", "Byron", OffsetDateTime.parse("1998-06-19T15:00:00+02:00")),
          new User(2, "Zoë", "Müller", OffsetDateTime.parse("1985-11-02T08:30:00-05:00")),
          new User(3, "美咲", "佐藤", OffsetDateTime.parse("2001-03-27T23:45:00+09:00")),
          new User(4, "Ravi", "Iyer", OffsetDateTime.parse("1979-08-14T06:15:00+05:30")));

  public static void main(String[] args) throws ExecutionException, InterruptedException {
    Settings settings = Settings.load();
    String topic = settings.topic("kafka-exercise-producer-2");
    settings.requireCluster(topic);

    publish(settings.clientProperties(), topic);
  }

  private static void publish(Properties config, String topic)
      throws ExecutionException, InterruptedException {
    // Step 1: Send the users and a tombstone
    try (var producer = new KafkaProducer<>(config, new LongSerializer(), new UserSerializer())) {
      List<Future<RecordMetadata>> results = new ArrayList<>();
      for (User user : USERS) {
        results.add(producer.send(new ProducerRecord<>(topic, user.id(), user)));
      }
      // The same key goes to the same partition, so the tombstone is stored after its user.
      long lastId = USERS.get(USERS.size() - 1).id();
      results.add(producer.send(new ProducerRecord<>(topic, lastId, null)));

      // All five are queued before the first wait. get() throws if one was not delivered.
      for (Future<RecordMetadata> result : results) {
        RecordMetadata metadata = result.get();
        System.out.printf(
            "Stored in partition %d at offset %d%n", metadata.partition(), metadata.offset());
      }
    }
    // End of step 1
  }
}
