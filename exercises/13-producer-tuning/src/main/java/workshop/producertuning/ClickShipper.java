package workshop.producertuning;

import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.serialization.StringSerializer;
import workshop.producertuning.given.Website;
import workshop.support.Settings;
import workshop.support.Todo;

/** Ships a website's clicks to Kafka in few bytes and few requests, and loses none. */
public final class ClickShipper {
  public static void main(String[] args) {
    Settings settings = Settings.load();
    String topic = settings.topic("website-clicks");
    settings.requireCluster(topic);

    Properties config = settings.clientProperties();
    tune(config);
    try (var producer =
        new KafkaProducer<>(config, new StringSerializer(), new StringSerializer())) {
      ship(new Website(settings), producer, topic);
      report(producer);
    }
  }

  private static void tune(Properties config) {
    // TODO step 1. In `ClickShipper.tune`, let a click wait 20 to 200 ms for others. Make room for
    // at least 250 clicks in a batch, at about 200 bytes each, and compress them to half or less.
    // Leave delivery as safe as it is by default.
    Todo.step(1, "Tune the producer");
  }

  private static void ship(Website website, Producer<String, String> producer, String topic) {
    // TODO step 2. In `ship`, send each click from `website.nextClicks()` as a record's value,
    // until it returns none. Wait for the broker only then, and throw if a click was not delivered.
    Todo.step(2, "Ship the clicks");
  }

  private static double metric(Producer<String, String> producer, String name) {
    // TODO step 3. In `metric`, return the value of the producer's metric that has this name, in
    // the group `producer-metrics`.
    throw Todo.step(3, "Read a metric");
  }

  private static void report(Producer<String, String> producer) {
    for (String name :
        List.of(
            "record-send-total",
            "records-per-request-avg",
            "batch-size-max",
            "compression-rate-avg",
            "record-queue-time-avg")) {
      System.out.printf(Locale.ROOT, "%-24s %9.2f%n", name, metric(producer, name));
    }
  }
}
