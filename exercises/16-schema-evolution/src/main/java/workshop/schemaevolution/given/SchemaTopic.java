package workshop.schemaevolution.given;

import java.util.concurrent.ExecutionException;
import org.apache.avro.Schema;
import org.apache.avro.SchemaNormalization;
import org.apache.avro.message.SchemaStore;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.jspecify.annotations.Nullable;
import workshop.support.Settings;

/**
 * Every schema that a writer has used, in a compacted topic. Unlike a schema registry, it does not
 * check compatibility.
 */
public final class SchemaTopic implements SchemaStore {
  private final Settings settings;
  private final String topic;
  private final SchemaStore.Cache known = new SchemaStore.Cache();

  public SchemaTopic(Settings settings, String topic) {
    this.settings = settings;
    this.topic = topic;
  }

  /** Call this before the first record is written: a consumer may read that record immediately. */
  public void register(Schema schema) throws ExecutionException, InterruptedException {
    String fingerprint = Long.toHexString(SchemaNormalization.parsingFingerprint64(schema));
    try (var producer =
        new KafkaProducer<>(
            settings.clientProperties(), new StringSerializer(), new StringSerializer())) {
      producer.send(new ProducerRecord<>(topic, fingerprint, schema.toString())).get();
    }
  }

  @Override
  public @Nullable Schema findByFingerprint(long fingerprint) {
    if (known.findByFingerprint(fingerprint) == null) {
      WholeTopic.read(
          settings,
          topic,
          new StringDeserializer(),
          json -> known.addSchema(new Schema.Parser().parse(json)));
    }
    return known.findByFingerprint(fingerprint);
  }
}
