package workshop.usersapi;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.serialization.LongSerializer;
import workshop.serialization.UserSerializer;
import workshop.support.User;

/** Writes users to the topic. All requests share it: a Kafka producer is thread-safe. */
public final class UsersProducer {
  private final KafkaProducer<Long, User> producer;
  private final String topic;

  UsersProducer(Properties config, String topic) {
    // An acknowledged write outlives its leader, and a retry neither repeats nor reorders it.
    config.put(ProducerConfig.ACKS_CONFIG, "all");
    config.put(ProducerConfig.ENABLE_IDEMPOTENCE_CONFIG, true);
    // A caller is waiting: give up within seconds, where the defaults take minutes.
    config.put(ProducerConfig.REQUEST_TIMEOUT_MS_CONFIG, 2000);
    config.put(ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG, 4500);
    // By default the backoff grows to a second, and a new leader would be found too late.
    config.put(ProducerConfig.RETRY_BACKOFF_MAX_MS_CONFIG, 100);
    config.put(ProducerConfig.RECONNECT_BACKOFF_MAX_MS_CONFIG, 250);
    config.putIfAbsent(ProducerConfig.LINGER_MS_CONFIG, 0);
    this.producer = new KafkaProducer<>(config, new LongSerializer(), new UserSerializer());
    this.topic = topic;
  }

  /** Returns once the brokers have every user, with their acknowledgements in the same order. */
  public List<RecordMetadata> store(List<User> users)
      throws ExecutionException, InterruptedException {
    // Step 4: Send the users and wait for the acknowledgements
    List<Future<RecordMetadata>> pending = new ArrayList<>();
    for (User user : users) {
      pending.add(producer.send(new ProducerRecord<>(topic, user.id(), user)));
    }
    // Waiting only after the last send lets the records travel together.
    List<RecordMetadata> acknowledged = new ArrayList<>();
    for (Future<RecordMetadata> send : pending) {
      acknowledged.add(send.get());
    }
    return acknowledged;
    // End of step 4
  }

  /** Returns once the brokers have the deletion, with its acknowledgement. */
  public RecordMetadata delete(long id) throws ExecutionException, InterruptedException {
    // Step 5: Delete a user with a tombstone
    ProducerRecord<Long, User> tombstone = new ProducerRecord<>(topic, id, null);
    return producer.send(tombstone).get();
    // End of step 5
  }

  void close() {
    producer.close(Duration.ofSeconds(2));
  }
}
