package workshop.rebalancing;

import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;

/** The sum of a partition's sales before {@code nextOffset}. One commit saves both, or neither. */
record Total(long cents, long nextOffset) {
  static final Total ZERO = new Total(0, 0);

  static Total from(OffsetAndMetadata commit) {
    // An offset that was reset with kafka-consumer-groups has no metadata.
    long cents = commit.metadata().isEmpty() ? 0 : Long.parseLong(commit.metadata());
    return new Total(cents, commit.offset());
  }

  OffsetAndMetadata toCommit() {
    return new OffsetAndMetadata(nextOffset, Long.toString(cents));
  }

  Total plus(ConsumerRecord<String, String> sale) {
    return new Total(cents + Long.parseLong(sale.value()), sale.offset() + 1);
  }
}
