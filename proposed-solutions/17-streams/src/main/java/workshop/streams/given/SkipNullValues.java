package workshop.streams.given;

import org.apache.kafka.streams.processor.api.ContextualFixedKeyProcessor;
import org.apache.kafka.streams.processor.api.FixedKeyRecord;
import org.apache.kafka.streams.processor.api.RecordMetadata;

/** Drops records whose value is null. Unlike a filter, a processor can say where each one was. */
public final class SkipNullValues<K, V> extends ContextualFixedKeyProcessor<K, V, V> {
  @Override
  public void process(FixedKeyRecord<K, V> record) {
    if (record.value() == null) {
      RecordMetadata place = context().recordMetadata().orElseThrow();
      System.out.printf(
          "skipped a null value at partition %d, offset %d%n", place.partition(), place.offset());
    } else {
      context().forward(record);
    }
  }
}
