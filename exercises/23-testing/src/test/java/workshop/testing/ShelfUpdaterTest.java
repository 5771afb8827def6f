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
import workshop.support.Todo;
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
    // TODO step 3. In `ShelfUpdaterTest`, give one poll at least two products. Show that `pollOnce`
    // puts each on the shelf, and commits exactly the offset of the next record to read.
    Todo.step(3, "Test a batch");
  }

  @Test
  void commitsNothingWhenTheShelfFails() {
    // TODO step 4. Show that when the shelf fails, `pollOnce` throws and commits nothing.
    Todo.step(4, "Test a failure");
  }

  @Test
  void removesAProductAtItsTombstone() {
    // TODO step 5. Show that a null value removes a product that was on the shelf.
    Todo.step(5, "Test a tombstone");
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
