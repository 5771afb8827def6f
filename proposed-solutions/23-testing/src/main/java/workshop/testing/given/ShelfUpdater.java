package workshop.testing.given;

import java.time.Duration;
import java.util.List;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;

/** Keeps a shelf's labels up to date with the topic of prices. */
public final class ShelfUpdater {
  private static final Duration POLL_TIMEOUT = Duration.ofMillis(100);

  private final Consumer<String, Long> consumer;
  private final Shelf shelf;

  /** The consumer must have auto-commit off. */
  public ShelfUpdater(Consumer<String, Long> consumer, Shelf shelf) {
    this.consumer = consumer;
    this.shelf = shelf;
    consumer.subscribe(List.of(PricePublisher.TOPIC));
  }

  /**
   * One pass of the poll loop, so that a test needs no thread. If it throws, close the consumer:
   * its position is already past the records that failed.
   */
  public void pollOnce() {
    ConsumerRecords<String, Long> records = consumer.poll(POLL_TIMEOUT);
    if (!records.isEmpty()) {
      records.forEach(this::update);
      consumer.commitSync();
    }
  }

  private void update(ConsumerRecord<String, Long> record) {
    if (record.value() == null) {
      shelf.remove(record.key());
    } else {
      shelf.show(record.key(), record.value());
    }
  }
}
