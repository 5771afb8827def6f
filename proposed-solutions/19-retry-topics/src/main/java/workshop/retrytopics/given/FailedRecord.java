package workshop.retrytopics.given;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import workshop.support.TerminalText;

/** A record that could not be handled, and why. */
public record FailedRecord(ConsumerRecord<byte[], byte[]> record, Exception cause) {
  private static final String ORIGIN = "origin";
  private static final String CAUSE = "cause";

  /** The same key, value and headers, with the origin, the latest cause and a new timestamp. */
  public ProducerRecord<byte[], byte[]> copyFor(String topic) {
    var copy = new ProducerRecord<>(topic, record.key(), record.value());
    record.headers().forEach(copy.headers()::add);
    copy.headers().remove(ORIGIN).add(ORIGIN, origin().getBytes(UTF_8));
    copy.headers().remove(CAUSE).add(CAUSE, cause.toString().getBytes(UTF_8));
    return copy;
  }

  /** Where it was when it first failed, as topic-partition@offset. */
  public String origin() {
    Header first = record.headers().lastHeader(ORIGIN);
    return first == null || first.value() == null
        ? record.topic() + "-" + record.partition() + "@" + record.offset()
        : TerminalText.printable(new String(first.value(), UTF_8));
  }
}
