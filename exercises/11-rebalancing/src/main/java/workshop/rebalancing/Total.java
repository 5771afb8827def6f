package workshop.rebalancing;

import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.errors.SerializationException;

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

  /** A null value adds nothing, but advances the offset. Throws if the value is not a number. */
  Total plus(ConsumerRecord<String, String> sale) {
    try {
      long amount = sale.value() == null ? 0 : Long.parseLong(sale.value());
      return new Total(cents + amount, sale.offset() + 1);
    } catch (NumberFormatException e) {
      throw new SerializationException(
          "The sale in partition %s-%d at offset %d is not a number of cents"
              .formatted(sale.topic(), sale.partition(), sale.offset()),
          e);
    }
  }
}
