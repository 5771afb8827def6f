package workshop.retrytopics;

import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.SerializationException;
import workshop.atleastonce.given.Ledger;
import workshop.atleastonce.given.Payment;
import workshop.retrytopics.given.Attempt;
import workshop.retrytopics.given.FailedRecord;
import workshop.retrytopics.given.RetryPolicy;
import workshop.support.Service;
import workshop.support.Todo;

/** Books payments. One that fails waits in a retry topic, so that those behind it need not. */
final class RetryingIntake {
  private static final Duration POLL_TIMEOUT = Duration.ofMillis(100);

  private final Consumer<byte[], byte[]> consumer;
  private final Producer<byte[], byte[]> producer;
  private final Ledger ledger;
  private final RetryPolicy policy;
  private final Map<TopicPartition, Instant> pausedUntil = new HashMap<>();

  RetryingIntake(
      Consumer<byte[], byte[]> consumer,
      Producer<byte[], byte[]> producer,
      Ledger ledger,
      RetryPolicy policy) {
    this.consumer = consumer;
    this.producer = producer;
    this.ledger = ledger;
    this.policy = policy;
  }

  void pollOnce() throws InterruptedException, ExecutionException {
    if (!consumer.paused().isEmpty()) {
      resumeWhatIsDue();
    }
    ConsumerRecords<byte[], byte[]> records = consumer.poll(POLL_TIMEOUT);
    for (TopicPartition partition : records.partitions()) {
      if (partition.topic().equals(policy.retryTopic())) {
        handleRetries(partition, records.records(partition));
      } else {
        for (ConsumerRecord<byte[], byte[]> record : records.records(partition)) {
          handle(record, Attempt.FIRST);
        }
      }
    }
    if (!records.isEmpty()) {
      // This commits each partition's position: after the poll's records, or where seek() put it.
      consumer.commitAsync();
    }
  }

  /** Once this returns, the record may be committed. If it throws, the program ends. */
  private void handle(ConsumerRecord<byte[], byte[]> record, Attempt attempt)
      throws InterruptedException, ExecutionException {
    try {
      Payment payment = Payment.parse(record.value());
      ledger.credit(payment.id(), payment.account(), payment.cents());
      System.out.println("booked " + payment + " (attempt " + attempt.number() + ")");
    } catch (SerializationException poison) {
      sendDeadLetter(new FailedRecord(record, poison));
    } catch (Service.Unavailable failure) {
      retryLater(new FailedRecord(record, failure), attempt);
    }
  }

  private void retryLater(FailedRecord failed, Attempt attempt)
      throws InterruptedException, ExecutionException {
    // TODO step 1. In `retryLater`, call `sendDeadLetter` if this attempt was number
    // `policy.maxAttempts()`. Otherwise copy the record for `policy.retryTopic()`, and write the
    // next `Attempt` to the copy's headers: it is due `policy.delay()` from now. Send the copy and
    // wait for the acknowledgement, then print its origin. Throw if the send fails.
    Todo.step(1, "Send a failed payment to the retry topic");
  }

  private void handleRetries(TopicPartition partition, List<ConsumerRecord<byte[], byte[]>> retries)
      throws InterruptedException, ExecutionException {
    // TODO step 2. In `handleRetries`, read each record's `Attempt` from its headers, and call
    // `handle` if it is due. At the first that is not, stop reading this partition, and note the
    // due time in `pausedUntil`. That record and those behind it must come again, and must not be
    // committed. Do not sleep.
    Todo.step(2, "Hold back a retry that is not due");
  }

  private void resumeWhatIsDue() {
    // TODO step 3. In `resumeWhatIsDue`, resume each paused partition whose time has come. A
    // rebalance may have taken a partition away since you paused it.
    Todo.step(3, "Resume a partition when it is due");
  }

  private void sendDeadLetter(FailedRecord failed) throws InterruptedException, ExecutionException {
    producer.send(failed.copyFor(policy.deadLetterTopic())).get();
    System.out.println("dead letter from " + failed.origin());
  }
}
