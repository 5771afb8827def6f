package workshop.blockingvsnonblocking;

import java.util.Properties;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.serialization.StringSerializer;

/** Two ways to send. Each returns when all are delivered, and throws if any record was not. */
final class Senders {
  private Senders() {}

  static void sendBlocking(Properties config, Iterable<ProducerRecord<String, String>> records)
      throws ExecutionException, InterruptedException {
    // Step 1: Wait for each record
    try (var producer =
        new KafkaProducer<>(config, new StringSerializer(), new StringSerializer())) {
      for (ProducerRecord<String, String> record : records) {
        // A synchronous send: each record needs a round trip, so each batch holds one record.
        print(producer.send(record).get());
      }
    }
    // End of step 1
  }

  static void sendNonBlocking(Properties config, Iterable<ProducerRecord<String, String>> records)
      throws ExecutionException, InterruptedException {
    // Step 2: Wait once, for all of them
    // Callbacks run on the producer's own thread, which logs and drops what they throw.
    var firstFailure = new AtomicReference<Exception>();
    try (var producer =
        new KafkaProducer<>(config, new StringSerializer(), new StringSerializer())) {
      for (ProducerRecord<String, String> record : records) {
        producer.send(
            record,
            (metadata, failure) -> {
              if (failure == null) {
                print(metadata);
              } else {
                firstFailure.compareAndSet(null, failure);
              }
            });
        if (firstFailure.get() != null) {
          break;
        }
      }
    }
    // close() has waited for every callback, but does not throw when a record failed.
    if (firstFailure.get() != null) {
      throw new ExecutionException(firstFailure.get());
    }
    // End of step 2
  }

  private static void print(RecordMetadata metadata) {
    System.out.printf(
        "%s, partition %d, offset %d%n", metadata.topic(), metadata.partition(), metadata.offset());
  }
}
