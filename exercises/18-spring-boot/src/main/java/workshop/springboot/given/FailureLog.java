package workshop.springboot.given;

import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.kafka.listener.RetryListener;
import org.springframework.kafka.support.KafkaUtils;

/** Prints each failed attempt and each dead letter. By default, Spring warns of neither. */
public final class FailureLog implements RetryListener {
  @Override
  public void failedDelivery(
      ConsumerRecord<?, ?> record, @Nullable Exception failure, int attempt) {
    System.out.println(
        "attempt " + attempt + " failed for " + KafkaUtils.format(record) + ": " + kindOf(failure));
  }

  @Override
  public void recovered(ConsumerRecord<?, ?> record, @Nullable Exception failure) {
    System.out.println("dead letter from " + KafkaUtils.format(record));
  }

  /** Not the message, which may quote the record's value. */
  private static String kindOf(@Nullable Exception failure) {
    return failure == null
        ? "unknown"
        : NestedExceptionUtils.getMostSpecificCause(failure).getClass().getSimpleName();
  }
}
