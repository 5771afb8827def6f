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
    // Step 1: Tune the producer
    // The cost: when traffic is low, a click waits this long for its batch to fill.
    config.put(ProducerConfig.LINGER_MS_CONFIG, 50);
    // For each partition. A full batch is sent immediately.
    config.put(ProducerConfig.BATCH_SIZE_CONFIG, 128 * 1024);
    // A batch is compressed as a whole, so larger ones shrink more.
    config.put(ProducerConfig.COMPRESSION_TYPE_CONFIG, "zstd");
    // acks and idempotence keep their safe defaults: their cost is per batch, not per click.
    // End of step 1
  }

  private static void ship(Website website, Producer<String, String> producer, String topic) {
    // Step 2: Ship the clicks
    // Only the first failure is kept: a list of futures would grow with the log.
    AtomicReference<Exception> failure = new AtomicReference<>();
    List<String> clicks = website.nextClicks();
    while (!clicks.isEmpty() && failure.get() == null) {
      for (String click : clicks) {
        // With no key, the sticky partitioner fills one partition's batch before it starts another.
        producer.send(
            new ProducerRecord<>(topic, click), (stored, e) -> failure.compareAndSet(null, e));
      }
      clicks = website.nextClicks();
    }
    // Once, at the end. Inside the loop it would send each batch before it had filled.
    producer.flush();
    if (failure.get() != null) {
      throw new KafkaException("A click was not delivered", failure.get());
    }
    // End of step 2
  }

  private static double metric(Producer<String, String> producer, String name) {
    // Step 3: Read a metric
    return producer.metrics().values().stream()
        // Some names occur again in the groups for each topic and each broker.
        .filter(metric -> metric.metricName().group().equals("producer-metrics"))
        .filter(metric -> metric.metricName().name().equals(name))
        .mapToDouble(metric -> (double) metric.metricValue())
        .findFirst()
        .orElseThrow();
    // End of step 3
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
