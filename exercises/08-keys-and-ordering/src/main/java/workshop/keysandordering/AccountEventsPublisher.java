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
import workshop.support.Todo;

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
    // TODO step 1. In `AccountEventsPublisher.keyOf`, return a key that keeps each account's events
    // in order and overloads no partition. `AccountEvent` lists what there is to choose from.
    throw Todo.step(1, "Choose the key");
  }

  private static void addHeaders(AccountEvent event, Headers headers) {
    // TODO step 2. In `addHeaders`, add the event's type as the header `type`, and its trace id as
    // `trace-id`, both in UTF-8. An event with no trace id gets no such header.
    Todo.step(2, "Add the headers");
  }

  private static void publish(Properties config, List<ProducerRecord<String, String>> records)
      throws ExecutionException, InterruptedException {
    // TODO step 3. In `publish`, send the records with one producer, pass each with its
    // acknowledgement to `print`, and close the producer. Throw if one was not delivered.
    Todo.step(3, "Send them in order");
  }

  private static void print(ProducerRecord<String, String> record, RecordMetadata stored) {
    System.out.printf(
        "%-5s -> partition %d, offset %d%n", record.key(), stored.partition(), stored.offset());
  }
}
