package workshop.agent;

import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerInterceptor;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerInterceptor;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import workshop.agent.Protocol.Event;

/**
 * Reports what the program's clients do, and changes nothing. It is both kinds of interceptor
 * because producers and consumers are given the same properties.
 */
public final class Observer
    implements ProducerInterceptor<Object, Object>, ConsumerInterceptor<Object, Object> {
  @Override
  public void configure(Map<String, ?> config) {
    if (config.containsKey(ProducerConfig.KEY_SERIALIZER_CLASS_CONFIG)) {
      var parsed = ProducerConfig.configDef().parse(config);
      Console.report(
          Event.PRODUCER_OPENED, String.valueOf(parsed.get(ProducerConfig.LINGER_MS_CONFIG)));
    } else {
      Console.report(
          Event.CONSUMER_OPENED, String.valueOf(config.get(ConsumerConfig.GROUP_ID_CONFIG)));
    }
  }

  @Override
  public ProducerRecord<Object, Object> onSend(ProducerRecord<Object, Object> record) {
    Console.report(Event.SENT, System.nanoTime());
    return record;
  }

  @Override
  public void onAcknowledgement(@Nullable RecordMetadata metadata, @Nullable Exception failure) {
    Callbacks.aboutToRun();
    Console.report(Event.ANSWERED, metadata == null ? -1 : metadata.offset());
  }

  @Override
  public ConsumerRecords<Object, Object> onConsume(ConsumerRecords<Object, Object> records) {
    for (TopicPartition partition : records.partitions()) {
      var batch = records.records(partition);
      Console.report(
          Event.POLLED,
          partition.topic(),
          partition.partition(),
          batch.get(0).offset(),
          batch.getLast().offset());
    }
    return records;
  }

  @Override
  public void onCommit(Map<TopicPartition, OffsetAndMetadata> offsets) {
    // Commits are read from the broker, which is the source of truth.
  }

  @Override
  public void close() {
    Console.report(Event.CLIENT_CLOSED);
  }
}
