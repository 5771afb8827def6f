package workshop.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.producer.MockProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.NotEnoughReplicasException;
import org.apache.kafka.common.serialization.LongSerializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;
import workshop.support.Todo;
import workshop.testing.given.PricePublisher;

class PricePublisherTest {
  // With autoComplete off, a send has no answer until the test calls completeNext or errorNext.
  private final MockProducer<String, Long> producer =
      new MockProducer<>(false, null, new StringSerializer(), new LongSerializer());
  private final PricePublisher publisher = new PricePublisher(producer);

  @Test
  void sendsPricesAndTombstonesByProduct() {
    // TODO step 1. In `PricePublisherTest`, show that `publish` sends the price with the product as
    // its key, and that `withdraw` sends a tombstone with that key.
    Todo.step(1, "Test what is sent");
  }

  @Test
  void reportsAFailedSend() {
    // TODO step 2. Show that the result of `publish` fails when the broker rejects the record,
    // after `send` has returned.
    Todo.step(2, "Test a failed send");
  }
}
