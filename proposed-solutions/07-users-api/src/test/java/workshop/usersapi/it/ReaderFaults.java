package workshop.usersapi.it;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerInterceptor;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.ProducerInterceptor;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;

/**
 * Runs inside the solution, and stalls or kills its reader at a record with a header that says so.
 * It is a producer's interceptor too, because one client file configures both.
 */
public final class ReaderFaults
    implements ConsumerInterceptor<Object, Object>, ProducerInterceptor<Object, Object> {
  static final String STALL = "stalled until standard input ends";
  static final String DIE = "the reader was killed";

  @Override
  public ConsumerRecords<Object, Object> onConsume(ConsumerRecords<Object, Object> records) {
    for (ConsumerRecord<Object, Object> record : records) {
      if (record.headers().lastHeader(STALL) != null) {
        stall();
      }
      if (record.headers().lastHeader(DIE) != null) {
        // The consumer would swallow an Exception.
        throw new AssertionError(DIE);
      }
    }
    return records;
  }

  private static void stall() {
    System.out.println(STALL);
    try {
      System.in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public ProducerRecord<Object, Object> onSend(ProducerRecord<Object, Object> record) {
    return record;
  }

  @Override
  public void onAcknowledgement(RecordMetadata metadata, Exception failure) {}

  @Override
  public void onCommit(Map<TopicPartition, OffsetAndMetadata> offsets) {}

  @Override
  public void configure(Map<String, ?> config) {}

  @Override
  public void close() {}
}
