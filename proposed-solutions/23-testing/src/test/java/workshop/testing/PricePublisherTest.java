package workshop.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.producer.MockProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.NotEnoughReplicasException;
import org.apache.kafka.common.serialization.LongSerializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;
import workshop.testing.given.PricePublisher;

class PricePublisherTest {
  // With autoComplete off, a send has no answer until the test calls completeNext or errorNext.
  private final MockProducer<String, Long> producer =
      new MockProducer<>(false, null, new StringSerializer(), new LongSerializer());
  private final PricePublisher publisher = new PricePublisher(producer);

  @Test
  void sendsPricesAndTombstonesByProduct() {
    // Step 1: Test what is sent
    publisher.publish("tea", 250);
    publisher.withdraw("tea");

    assertThat(producer.history())
        .containsExactly(
            new ProducerRecord<>("prices", "tea", 250L),
            new ProducerRecord<>("prices", "tea", null));
    // End of step 1
  }

  @Test
  void reportsAFailedSend() {
    // Step 2: Test a failed send
    CompletableFuture<Void> result = publisher.publish("tea", 250);
    // A broker's refusal comes later, through the callback. send() does not throw it.
    producer.errorNext(new NotEnoughReplicasException("too few replicas are in sync"));

    assertThat(result).isCompletedExceptionally();
    // End of step 2
  }
}
