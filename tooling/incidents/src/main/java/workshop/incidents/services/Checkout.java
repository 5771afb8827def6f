package workshop.incidents.services;

import java.io.IOException;
import java.time.Duration;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;

/** Sends each customer's order, and tells the customer once Kafka has acknowledged it. */
final class Checkout {
  private static final Duration TO_FLUSH = Duration.ofSeconds(2);

  private Checkout() {}

  static void run(ServiceMain.Context context) throws IOException {
    boolean keyedByStore = context.own("key").equals("store");
    var producer =
        new KafkaProducer<>(context.client(), new StringSerializer(), new StringSerializer());
    Tally confirmed = new Tally("INFO Confirmed %d orders");
    Tally refused = new Tally("ERROR Refused %d orders");
    // Two connections, as the first waits for customers while the second answers them.
    try (Wire customers = context.connect();
        Wire answers = context.connect()) {
      producer.partitionsFor(Order.TOPIC);
      customers.call("ready", context.name());
      while (context.running().getAsBoolean()) {
        for (String json : customers.call("take", context.name())) {
          Order order = Order.fromJson(json);
          String key = keyedByStore ? order.store() : order.customer();
          producer.send(
              new ProducerRecord<>(Order.TOPIC, key, json),
              (stored, failure) -> {
                if (failure == null) {
                  answers.call("confirm", order.id(), stored.partition(), stored.offset());
                  confirmed.add("");
                } else {
                  answers.call("refuse", order.id());
                  refused.add(": " + failure);
                }
              });
        }
        confirmed.logIfDue();
        refused.logIfDue();
      }
      producer.close(TO_FLUSH);
    }
  }
}
