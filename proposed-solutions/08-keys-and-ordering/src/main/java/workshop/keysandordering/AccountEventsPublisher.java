package workshop.keysandordering;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.serialization.StringSerializer;
import workshop.keysandordering.given.AccountEvent;
import workshop.keysandordering.given.Bank;
import workshop.support.Settings;

/** Publishes a bank's events so that each account's are read in order. */
public final class AccountEventsPublisher {
  public static void main(String[] args) throws ExecutionException, InterruptedException {
    Settings settings = Settings.load();
    String topic = settings.topic("account-events");
    settings.requireCluster(topic);

    List<AccountEvent> events = Bank.events(settings);
    List<ProducerRecord<String, String>> records = new ArrayList<>();
    for (AccountEvent event : events) {
      var record = new ProducerRecord<>(topic, keyOf(event), event.json());
      addHeaders(event, record.headers());
      records.add(record);
    }
    publish(settings.clientProperties(), records);
  }

  private static String keyOf(AccountEvent event) {
    // Step 1: Choose the key
    // The smallest entity whose events must stay in order. A larger one makes a hot partition.
    return event.account();
    // End of step 1
  }

  private static void addHeaders(AccountEvent event, Headers headers) {
    // Step 2: Add the headers
    headers.add("type", event.type().getBytes(UTF_8));
    String traceId = event.traceId();
    if (traceId != null) {
      headers.add("trace-id", traceId.getBytes(UTF_8));
    }
    // End of step 2
  }

  private static void publish(Properties config, List<ProducerRecord<String, String>> records)
      throws ExecutionException, InterruptedException {
    // Step 3: Send them in order
    try (var producer =
        new KafkaProducer<>(config, new StringSerializer(), new StringSerializer())) {
      // A partition gets records in the order of the calls to send(), so one thread makes them.
      // There is no need to wait in between: the producer is idempotent, and retries in order.
      List<Future<RecordMetadata>> results = new ArrayList<>();
      for (ProducerRecord<String, String> record : records) {
        results.add(producer.send(record));
      }
      for (int i = 0; i < records.size(); i++) {
        print(records.get(i), results.get(i).get());
      }
    }
    // End of step 3
  }

  private static void print(ProducerRecord<String, String> record, RecordMetadata stored) {
    System.out.printf(
        "%-5s -> partition %d, offset %d%n", record.key(), stored.partition(), stored.offset());
  }
}
