package workshop.usersapi;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.errors.WakeupException;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.LongDeserializer;
import workshop.deserialization.UserDeserializer;
import workshop.support.User;
import workshop.usersapi.given.TopicWatcher;
import workshop.usersapi.given.UsersDb;

/** Reads the whole topic into the cache, then follows it. */
final class UsersConsumerService {
  private final KafkaConsumer<Long, User> consumer;
  private final UsersDb db;

  UsersConsumerService(Properties config, UsersDb db) {
    // No group and no commits: every instance needs every record, at every start.
    config.remove(ConsumerConfig.GROUP_ID_CONFIG);
    config.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);
    // The default would also hand us the records of aborted transactions.
    config.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");
    // If our position vanishes from the log, fail: a jump would leave the cache wrong.
    config.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "none");
    config.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
    // Wait for a partition's leader as long as it takes, and find a new one quickly.
    config.put(ConsumerConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, Integer.MAX_VALUE);
    config.put(ConsumerConfig.RETRY_BACKOFF_MAX_MS_CONFIG, 100);
    // For a quick load: large polls, and a socket buffer that the operating system may grow.
    config.putIfAbsent(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 10_000);
    config.putIfAbsent(ConsumerConfig.RECEIVE_BUFFER_CONFIG, -1);
    this.consumer =
        new KafkaConsumer<>(config, orNull(new LongDeserializer()), orNull(new UserDeserializer()));
    this.db = db;
  }

  /** Runs until {@link #stop} is called from another thread. */
  void follow(List<TopicPartition> partitions) {
    try {
      Map<TopicPartition, Long> endOffsets = assignAll(partitions);
      while (!hasReachedEnd(endOffsets)) {
        poll();
      }
      endOffsets.forEach((partition, end) -> db.reached(partition.partition(), end));
      db.markLoaded();
      System.out.println("Ready: every partition of " + partitions.get(0).topic() + " is loaded.");
      while (true) {
        poll();
      }
    } catch (WakeupException stopRequested) {
      // There is nothing to commit and no group to leave, so nothing to wait for.
    } catch (OffsetOutOfRangeException e) {
      throw TopicWatcher.outdated("was truncated or created again");
    } finally {
      consumer.close(CloseOptions.timeout(Duration.ZERO));
    }
  }

  private void poll() {
    var records = consumer.poll(Duration.ofMillis(100));
    for (ConsumerRecord<Long, User> record : records) {
      if (UsersDb.isUsable(record)) {
        apply(record);
      } else {
        db.reject(record);
      }
    }
    records.nextOffsets().forEach((from, next) -> db.reached(from.partition(), next.offset()));
  }

  /** Points the consumer at the start of each partition, and returns where each ends now. */
  private Map<TopicPartition, Long> assignAll(List<TopicPartition> partitions) {
    // Step 1: Assign every partition and note where it ends
    consumer.assign(partitions);
    consumer.seekToBeginning(partitions);
    return consumer.endOffsets(partitions);
    // End of step 1
  }

  /** The record's key is a user's id. */
  private void apply(ConsumerRecord<Long, User> record) {
    // Step 2: Apply a record to the cache
    if (record.value() == null) {
      db.remove(record.partition(), record.key());
    } else {
      db.put(record.partition(), record.key(), record.value());
    }
    // End of step 2
  }

  /** Asked between polls, when all that was polled is in the cache. */
  private boolean hasReachedEnd(Map<TopicPartition, Long> endOffsets) {
    // Step 3: Be ready when every partition is at its end
    for (TopicPartition partition : endOffsets.keySet()) {
      // Not the last record's offset: a log may end in a transaction marker, which no poll returns.
      if (consumer.position(partition) < endOffsets.get(partition)) {
        return false;
      }
    }
    return true;
    // End of step 3
  }

  /** A deserializer that throws would stop every later poll at that record, a poison pill. */
  private static <T> Deserializer<T> orNull(Deserializer<T> deserializer) {
    return (topic, bytes) -> {
      try {
        return deserializer.deserialize(topic, bytes);
      } catch (SerializationException e) {
        return null;
      }
    };
  }

  void stop() {
    consumer.wakeup();
  }
}
