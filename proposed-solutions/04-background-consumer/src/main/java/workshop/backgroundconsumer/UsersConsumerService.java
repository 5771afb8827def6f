package workshop.backgroundconsumer;

import java.time.Duration;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.errors.WakeupException;
import org.apache.kafka.common.serialization.LongDeserializer;
import workshop.deserialization.UserDeserializer;
import workshop.support.User;

/** Passes each record of a topic to a handler, on a separate thread. */
public final class UsersConsumerService {
  private static final Duration POLL_TIMEOUT = Duration.ofMinutes(1);

  private final KafkaConsumer<Long, User> consumer;
  private final String topic;
  private final Consumer<ConsumerRecord<Long, User>> handler;
  private final CompletableFuture<Void> ended = new CompletableFuture<>();

  public UsersConsumerService(
      Properties config, String topic, Consumer<ConsumerRecord<Long, User>> handler) {
    this.consumer = new KafkaConsumer<>(config, new LongDeserializer(), new UserDeserializer());
    this.topic = topic;
    this.handler = handler;
  }

  /** Returns immediately. */
  public void start() {
    // Step 1: Run the loop on its own thread
    Runnable task =
        () -> {
          consume();
          ended.complete(null);
        };
    Thread thread = new Thread(task, "users-consumer");
    // Otherwise only this thread would die, and the application would keep running with stale data.
    thread.setUncaughtExceptionHandler((dying, failure) -> ended.completeExceptionally(failure));
    thread.start();
    // End of step 1
  }

  public boolean isRunning() {
    return !ended.isDone();
  }

  private void consume() {
    // Step 2: Poll until the wakeup
    try (consumer) {
      consumer.subscribe(List.of(topic));
      try {
        while (true) {
          ConsumerRecords<Long, User> records = consumer.poll(POLL_TIMEOUT);
          records.forEach(handler);
          if (!records.isEmpty()) {
            consumer.commitAsync();
          }
        }
      } catch (WakeupException stopRequested) {
        // Not in a finally block: after a failure, the last batch was not all handled.
        consumer.commitSync();
      }
    }
    // End of step 2
  }

  /** Returns when the consumer has committed and left its group. If it failed, this throws. */
  public void stop() {
    // Step 3: Stop from another thread
    // The one method of a consumer that is safe to call from another thread.
    consumer.wakeup();
    ended.join();
    // End of step 3
  }
}
