package workshop.agent.drills;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.kafka.clients.consumer.ConsumerInterceptor;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.ProducerInterceptor;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import workshop.agent.drills.Channel.Signal;

/** Adds to a drill's history what the broker cannot see: polls, and open clients. */
public final class DrillInterceptor
    implements ProducerInterceptor<Object, Object>, ConsumerInterceptor<Object, Object> {
  private static final int PADDING_BYTES = 64;

  @Override
  public void configure(Map<String, ?> config) {
    HostMain.tell(Signal.CLIENT_OPENED);
  }

  @Override
  public ProducerRecord<Object, Object> onSend(ProducerRecord<Object, Object> record) {
    if (record.value() != null) {
      return record;
    }
    // A tombstone is small enough to fit into the batch before it, and would be rejected with it.
    var padded =
        new ProducerRecord<>(
            record.topic(),
            record.partition(),
            record.timestamp(),
            record.key(),
            record.value(),
            record.headers());
    padded.headers().add("padding", new byte[PADDING_BYTES]);
    return padded;
  }

  @Override
  public void onAcknowledgement(@Nullable RecordMetadata metadata, @Nullable Exception failure) {
    // Answers are seen on their way from the broker.
  }

  /**
   * Partitions come in the order of their names' hashes, which would change the timeline each time.
   */
  @Override
  public ConsumerRecords<Object, Object> onConsume(ConsumerRecords<Object, Object> records) {
    Map<TopicPartition, List<ConsumerRecord<Object, Object>>> sorted =
        new TreeMap<>(Comparator.comparing(TopicPartition::toString));
    records.partitions().forEach(partition -> sorted.put(partition, records.records(partition)));
    sorted.forEach((partition, batch) -> {
      List<Object> fields = new ArrayList<>(List.of(partition.topic(), partition.partition()));
      batch.forEach(record -> fields.add(record.offset()));
      HostMain.ask(Signal.POLLED, fields);
    });
    return new ConsumerRecords<>(sorted, records.nextOffsets());
  }

  @Override
  public void onCommit(Map<TopicPartition, OffsetAndMetadata> offsets) {
    // Commits are seen on their way to the broker.
  }

  @Override
  public void close() {
    HostMain.tell(Signal.CLIENT_CLOSED);
  }
}
