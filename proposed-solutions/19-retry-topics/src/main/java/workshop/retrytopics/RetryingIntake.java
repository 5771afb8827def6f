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
    // Step 1: Send a failed payment to the retry topic
    if (attempt.number() >= policy.maxAttempts()) {
      sendDeadLetter(failed);
    } else {
      // The record carries its own count and due time, so they survive a restart or a rebalance.
      var next = new Attempt(attempt.number() + 1, Instant.now().plus(policy.delay()));
      var retry = failed.copyFor(policy.retryTopic());
      next.writeTo(retry.headers());
      // The commit comes next, and then this copy is the only one that will be read.
      producer.send(retry).get();
      System.out.println("retry later: " + failed.origin());
    }
    // End of step 1
  }

  private void handleRetries(TopicPartition partition, List<ConsumerRecord<byte[], byte[]>> retries)
      throws InterruptedException, ExecutionException {
    // Step 2: Hold back a retry that is not due
    for (ConsumerRecord<byte[], byte[]> record : retries) {
      Attempt attempt = Attempt.readFrom(record.headers());
      if (attempt.due().isAfter(Instant.now())) {
        // Poll has moved past this record. Go back, or the next commit would cover it.
        consumer.seek(partition, record.offset());
        consumer.pause(List.of(partition));
        pausedUntil.put(partition, attempt.due());
        // All have the same delay, so the records behind it are not due either.
        break;
      }
      handle(record, attempt);
    }
    // End of step 2
  }

  private void resumeWhatIsDue() {
    // Step 3: Resume a partition when it is due
    // Ask the consumer: after a rebalance, the map may name a partition that it no longer has.
    for (TopicPartition partition : consumer.paused()) {
      if (!pausedUntil.getOrDefault(partition, Instant.MIN).isAfter(Instant.now())) {
        consumer.resume(List.of(partition));
      }
    }
    // End of step 3
  }

  private void sendDeadLetter(FailedRecord failed) throws InterruptedException, ExecutionException {
    producer.send(failed.copyFor(policy.deadLetterTopic())).get();
    System.out.println("dead letter from " + failed.origin());
  }
}
