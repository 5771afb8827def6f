package workshop.testing.given;

import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/** Publishes prices. Each result completes when the broker answers, and fails if the send does. */
public final class PricePublisher {
  public static final String TOPIC = "prices";

  private final Producer<String, Long> producer;

  /** It takes the interface, not a KafkaProducer, so that a test can pass a MockProducer. */
  public PricePublisher(Producer<String, Long> producer) {
    this.producer = producer;
  }

  public CompletableFuture<Void> publish(String product, long cents) {
    return send(product, cents);
  }

  /** Sends a tombstone. */
  public CompletableFuture<Void> withdraw(String product) {
    return send(product, null);
  }

  private CompletableFuture<Void> send(String product, @Nullable Long cents) {
    CompletableFuture<Void> result = new CompletableFuture<>();
    producer.send(
        new ProducerRecord<>(TOPIC, product, cents),
        (_, error) -> {
          if (error == null) {
            result.complete(null);
          } else {
            result.completeExceptionally(error);
          }
        });
    return result;
  }
}
