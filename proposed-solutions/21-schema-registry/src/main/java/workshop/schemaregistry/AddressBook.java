package workshop.schemaregistry;

import java.time.Duration;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.ExecutionException;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericRecord;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import workshop.schemaregistry.given.Arguments;
import workshop.schemaregistry.given.RegistryClient;
import workshop.schemaregistry.given.Versions;
import workshop.support.Settings;
import workshop.support.StopSignal;

/** Writes customers' addresses in some versions of their schema, then reads them all in one. */
public final class AddressBook {
  public static void main(String[] args) throws ExecutionException, InterruptedException {
    Arguments arguments = Arguments.parse(args);
    Settings settings = Settings.load();
    String topic = settings.topic("addresses");
    settings.requireCluster(topic);
    RegistryClient registry = new RegistryClient(settings.requireRegistry());

    try {
      if (!arguments.write().isEmpty()) {
        AddressSchemas.setRule(registry, topic + "-value");
        write(arguments.write(), settings, topic, registry);
      }
      if (arguments.read().isPresent()) {
        read(arguments.read().get(), settings, topic, registry);
      }
    } catch (RuntimeException e) {
      RegistryClient.exitIfItIsTheCause(e);
      throw e;
    }
  }

  private static void write(
      List<String> versions, Settings settings, String topic, RegistryClient registry)
      throws ExecutionException, InterruptedException {
    try (var producer =
        new KafkaProducer<>(
            settings.clientProperties(), new StringSerializer(), new AvroSerializer(registry))) {
      for (String version : versions) {
        for (ProducerRecord<String, GenericRecord> record : Versions.samples(topic, version)) {
          producer.send(record).get();
        }
        System.out.println("Wrote addresses of version " + version);
      }
    }
  }

  private static void read(
      String version, Settings settings, String topic, RegistryClient registry) {
    Schema schema = Versions.schema(version);
    Properties config = settings.clientProperties();
    config.put(ConsumerConfig.GROUP_ID_CONFIG, settings.group("address-readers-" + version));
    config.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
    config.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);

    StopSignal stop = StopSignal.onCtrlC();
    try (var consumer =
        new KafkaConsumer<>(
            config, new StringDeserializer(), new AvroDeserializer(registry, schema))) {
      consumer.subscribe(List.of(topic));
      while (!stop.requested()) {
        var records = consumer.poll(Duration.ofMillis(100));
        for (var record : records) {
          Object address = record.value() == null ? "deleted" : record.value();
          System.out.println("v" + version + " reads " + record.key() + ": " + address);
        }
        if (!records.isEmpty()) {
          consumer.commitAsync();
        }
      }
      consumer.commitSync();
    }
  }
}
