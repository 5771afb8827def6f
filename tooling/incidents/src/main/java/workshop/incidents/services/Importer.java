package workshop.incidents.services;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.serialization.StringSerializer;
import workshop.support.Processes;

/** Copies each file of a partner's orders in one transaction, so all of it or none is billed. */
final class Importer {
  private Importer() {}

  static void run(ServiceMain.Context context) throws IOException {
    // Its fault: it has no timeout and no graceful shutdown, so it never aborts a transaction.
    Processes.when(() -> !context.running().getAsBoolean(), () -> System.exit(0));
    try (Wire partner = context.connect();
        var producer =
            new KafkaProducer<>(context.client(), new StringSerializer(), new StringSerializer())) {
      producer.initTransactions();
      partner.call("ready", context.name());
      while (context.running().getAsBoolean()) {
        List<String> file = partner.call("download");
        Map<Long, RecordMetadata> stored = new ConcurrentHashMap<>();
        producer.beginTransaction();
        for (String json : file) {
          Order order = Order.fromJson(json);
          producer.send(
              new ProducerRecord<>(Order.TOPIC, order.customer(), json),
              (at, _) -> stored.put(order.id(), at));
        }
        producer.flush();
        System.out.printf(
            "INFO Sent %d orders. Asking the partner for the file's checksum%n", file.size());
        partner.call(Stream.concat(Stream.of("checksum"), stored.keySet().stream()).toArray());
        producer.commitTransaction();
        stored.forEach((id, at) -> partner.call("confirm", id, at.partition(), at.offset()));
        System.out.println("INFO The file is imported");
      }
    }
  }
}
