package workshop.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.MockConsumer;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import workshop.testing.given.Shelf;
import workshop.testing.given.ShelfUpdater;

class ShelfUpdaterTest {
  private static final TopicPartition PARTITION = new TopicPartition("prices", 0);

  private final MockConsumer<String, Long> consumer = new MockConsumer<>("earliest");
  private final FakeShelf shelf = new FakeShelf();
  private final ShelfUpdater updater = new ShelfUpdater(consumer, shelf);

  @BeforeEach
  void assignThePartition() {
    // There is no broker, so the test says which partitions the consumer has, and where they start.
    consumer.rebalance(Set.of(PARTITION));
    consumer.updateBeginningOffsets(Map.of(PARTITION, 0L));
  }

  @Test
  void showsEachPriceAndThenCommits() {
    // Step 3: Test a batch
    consumer.addRecord(new ConsumerRecord<>("prices", 0, 0, "tea", 250L));
    consumer.addRecord(new ConsumerRecord<>("prices", 0, 1, "coffee", 700L));

    updater.pollOnce();

    assertThat(shelf.prices).isEqualTo(Map.of("tea", 250L, "coffee", 700L));
    // A committed offset is that of the next record to read.
    assertThat(consumer.committed(Set.of(PARTITION)).get(PARTITION).offset()).isEqualTo(2);
    // End of step 3
  }

  @Test
  void commitsNothingWhenTheShelfFails() {
    // Step 4: Test a failure
    consumer.addRecord(new ConsumerRecord<>("prices", 0, 0, "tea", 250L));
    shelf.offline = true;

    assertThatThrownBy(updater::pollOnce).hasMessage("the shelf is offline");

    assertThat(consumer.committed(Set.of(PARTITION))).isEmpty();
    // End of step 4
  }

  @Test
  void removesAProductAtItsTombstone() {
    // Step 5: Test a tombstone
    shelf.show("tea", 250);
    consumer.addRecord(new ConsumerRecord<>("prices", 0, 0, "tea", null));

    updater.pollOnce();

    assertThat(shelf.prices).isEmpty();
    // End of step 5
  }

  static final class FakeShelf implements Shelf {
    final Map<String, Long> prices = new HashMap<>();
    boolean offline;

    @Override
    public void show(String product, long cents) {
      requireOnline();
      prices.put(product, cents);
    }

    @Override
    public void remove(String product) {
      requireOnline();
      prices.remove(product);
    }

    private void requireOnline() {
      if (offline) {
        throw new IllegalStateException("the shelf is offline");
      }
    }
  }
}
