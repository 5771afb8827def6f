package workshop.checks.harness;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;
import workshop.support.NewTopics;
import workshop.support.TopicSpec;

/** A topic of one run, on the private broker. */
public final class ScratchTopic {
  private static final Duration TIME_LIMIT = Duration.ofSeconds(20);

  private final BrokerClients broker;
  private final TopicSpec spec;

  private ScratchTopic(BrokerClients broker, TopicSpec spec) {
    this.broker = broker;
    this.spec = spec;
  }

  static ScratchTopic create(BrokerClients broker, TopicSpec spec) {
    NewTopic request =
        new NewTopic(spec.name(), spec.partitions(), (short) 1).configs(spec.config());
    broker.await(NewTopics.create(broker.admin(), request));
    return new ScratchTopic(broker, spec);
  }

  public String name() {
    return spec.name();
  }

  public List<TopicPartition> partitions() {
    return IntStream.range(0, spec.partitions())
        .mapToObj(partition -> new TopicPartition(name(), partition))
        .toList();
  }

  /** A record for {@link #send(List)}. With no partition, the key picks one. */
  public ProducerRecord<byte[], byte[]> record(
      @Nullable Integer partition, byte @Nullable [] key, byte @Nullable [] value) {
    return new ProducerRecord<>(name(), partition, key, value);
  }

  /** Returns when the broker has the record. */
  public RecordMetadata send(
      @Nullable Integer partition, byte @Nullable [] key, byte @Nullable [] value) {
    return send(List.of(record(partition, key, value))).get(0);
  }

  /** Returns when the broker has them all, with each one's partition and offset. */
  public List<RecordMetadata> send(List<ProducerRecord<byte[], byte[]>> records) {
    List<Future<RecordMetadata>> results = records.stream().map(broker.producer()::send).toList();
    broker.producer().flush();
    return results.stream().map(broker::await).toList();
  }

  /** Returns when they are committed, and so followed by a marker that no poll returns. */
  public void sendInTransaction(List<ProducerRecord<byte[], byte[]>> records) {
    Producer<byte[], byte[]> producer = broker.transactionalProducer();
    producer.beginTransaction();
    records.forEach(producer::send);
    producer.commitTransaction();
    // The markers are written after the commit is acknowledged.
    new Clock(() -> false, false)
        .until(() -> endOffsets(IsolationLevel.READ_COMMITTED).equals(endOffsets()), TIME_LIMIT);
  }

  public Map<TopicPartition, Long> endOffsets() {
    return endOffsets(IsolationLevel.READ_UNCOMMITTED);
  }

  private Map<TopicPartition, Long> endOffsets(IsolationLevel isolation) {
    return broker.reading(isolation, reader -> reader.endOffsets(partitions()));
  }

  /** All that is in the log now, in order within each partition. */
  public List<ConsumerRecord<byte[], byte[]>> records() {
    return read(IsolationLevel.READ_UNCOMMITTED, Map.of());
  }

  /** What has been added since these {@link #endOffsets} were taken. */
  public List<ConsumerRecord<byte[], byte[]>> recordsAfter(Map<TopicPartition, Long> offsets) {
    return read(IsolationLevel.READ_UNCOMMITTED, offsets);
  }

  /** What a read_committed consumer can see now. */
  public List<ConsumerRecord<byte[], byte[]>> committedRecords() {
    return committedRecordsAfter(Map.of());
  }

  public List<ConsumerRecord<byte[], byte[]>> committedRecordsAfter(
      Map<TopicPartition, Long> offsets) {
    return read(IsolationLevel.READ_COMMITTED, offsets);
  }

  private List<ConsumerRecord<byte[], byte[]>> read(
      IsolationLevel isolation, Map<TopicPartition, Long> from) {
    return broker.reading(isolation, reader -> read(reader, from));
  }

  private List<ConsumerRecord<byte[], byte[]>> read(
      Consumer<byte[], byte[]> reader, Map<TopicPartition, Long> from) {
    reader.assign(partitions());
    partitions().forEach(partition -> reader.seek(partition, from.getOrDefault(partition, 0L)));
    Map<TopicPartition, Long> ends = reader.endOffsets(partitions());
    List<ConsumerRecord<byte[], byte[]>> records = new ArrayList<>();
    long start = System.nanoTime();
    while (ends.entrySet().stream()
        .anyMatch(end -> reader.position(end.getKey()) < end.getValue())) {
      if (Clock.hasPassed(TIME_LIMIT, start)) {
        throw new TimeoutException("Reading " + name());
      }
      reader.poll(Duration.ofMillis(20)).forEach(records::add);
    }
    reader.assign(List.of());
    return records;
  }
}
