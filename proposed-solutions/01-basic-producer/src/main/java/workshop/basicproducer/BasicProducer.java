package workshop.basicproducer;

import java.time.Duration;
import java.util.Properties;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.IntegerSerializer;
import org.apache.kafka.common.serialization.StringSerializer;
import workshop.support.Settings;
import workshop.support.StopSignal;

/** Sends a numbered message every second, until it is stopped. */
public final class BasicProducer {
  public static void main(String[] args) throws InterruptedException {
    Settings settings = Settings.load();
    String topic = settings.topic("test-topic");
    settings.requireCluster(topic);

    produce(settings.clientProperties(), topic, StopSignal.onCtrlC());
  }

  private static void produce(Properties config, String topic, StopSignal stop)
      throws InterruptedException {
    // Step 1: Create a producer and send in a loop
    // close() waits for the records that are still queued. Without it they would be lost.
    try (var producer =
        new KafkaProducer<>(config, new IntegerSerializer(), new StringSerializer())) {
      for (int number = 1; !stop.requested(); number++) {
        send(producer, topic, number);
        stop.pause(Duration.ofSeconds(1));
      }
    }
    // End of step 1
  }

  private static void send(Producer<Integer, String> producer, String topic, int number) {
    // Step 2: Send a record and print its offset
    var record = new ProducerRecord<>(topic, number, "Message " + number);
    // send() only queues the record. The callback runs once the broker has answered.
    producer.send(
        record,
        (metadata, failure) -> {
          if (failure != null) {
            System.err.printf("%s was not delivered: %s%n", record.value(), failure);
          } else {
            System.out.printf(
                "%s is in partition %d at offset %d%n",
                record.value(), metadata.partition(), metadata.offset());
          }
        });
    // End of step 2
  }
}
