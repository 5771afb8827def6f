package workshop.deadletters;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import workshop.atleastonce.given.Ledger;
import workshop.atleastonce.given.Payment;
import workshop.support.Service;
import workshop.support.Settings;
import workshop.support.StopSignal;

/** Books payments. Some records are malformed, and the ledger has transient failures. */
public final class PaymentsIntake {
  private static final Duration POLL_TIMEOUT = Duration.ofMillis(100);
  private static final Duration FIRST_PAUSE = Duration.ofMillis(50);
  private static final int MAX_ATTEMPTS = 4;

  private final Ledger ledger;
  private final Producer<byte[], byte[]> producer;
  private final String deadLetterTopic;

  private PaymentsIntake(Ledger ledger, Producer<byte[], byte[]> producer, String deadLetterTopic) {
    this.ledger = ledger;
    this.producer = producer;
    this.deadLetterTopic = deadLetterTopic;
  }

  public static void main(String[] args) throws InterruptedException, ExecutionException {
    Settings settings = Settings.load();
    String topic = settings.topic("incoming-payments");
    String deadLetterTopic = settings.prefixed("dead-payments");
    settings.requireCluster(topic, deadLetterTopic);

    Properties config = settings.clientProperties();
    config.put(ConsumerConfig.GROUP_ID_CONFIG, settings.group("payments-intake"));
    config.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
    config.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);
    // A record takes 21 s at most: four ledger calls of 5 s with their backoff, or one dead letter.
    // So a batch takes 210 s, within max.poll.interval.ms (300 s).
    config.put(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 10);

    // A dead letter is larger than its original. Its topic's max.message.bytes must allow that too.
    Properties letters = settings.clientProperties();
    letters.put(ProducerConfig.MAX_REQUEST_SIZE_CONFIG, 2 * 1024 * 1024);
    // A dead letter is stored or fails within 5 s + 15 s. The defaults allow three minutes.
    letters.put(ProducerConfig.MAX_BLOCK_MS_CONFIG, 5_000);
    letters.put(ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG, 15_000);
    letters.put(ProducerConfig.REQUEST_TIMEOUT_MS_CONFIG, 10_000);

    StopSignal stop = StopSignal.onCtrlC();
    // Read and write plain bytes: a deserializer that failed would make poll() itself throw.
    try (var consumer =
            new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer());
        var producer =
            new KafkaProducer<>(letters, new ByteArraySerializer(), new ByteArraySerializer())) {
      var intake =
          new PaymentsIntake(Ledger.connectUnreliably(settings), producer, deadLetterTopic);
      consumer.subscribe(List.of(topic));
      while (!stop.requested()) {
        ConsumerRecords<byte[], byte[]> records = consumer.poll(POLL_TIMEOUT);
        for (ConsumerRecord<byte[], byte[]> record : records) {
          intake.handle(record);
        }
        if (!records.isEmpty()) {
          consumer.commitAsync();
        }
      }
      consumer.commitSync();
    }
  }

  /** Once this returns, the record may be committed. If it throws, the program ends. */
  private void handle(ConsumerRecord<byte[], byte[]> record)
      throws InterruptedException, ExecutionException {
    // Step 1: Detect poison pills
    Payment payment;
    try {
      payment = Payment.parse(record.value());
    } catch (SerializationException poison) {
      // A poison pill: a parse error is the only failure that is the same on every attempt.
      sendDeadLetter(record, poison);
      return;
    }
    book(payment);
    // End of step 1
  }

  private void book(Payment payment) throws InterruptedException {
    // Step 2: Retry a transient failure
    Duration pause = FIRST_PAUSE;
    for (int attempt = 1; ; attempt++) {
      try {
        // The failed call may have taken effect. The id makes it safe to repeat.
        ledger.credit(payment.id(), payment.account(), payment.cents());
        System.out.println("booked " + payment + " (attempt " + attempt + ")");
        break;
      } catch (Service.Unavailable failure) {
        if (attempt == MAX_ATTEMPTS) {
          // An outage. The payment is good, so it waits in its topic for the next start.
          throw failure;
        }
        Thread.sleep(pause.toMillis());
        pause = pause.multipliedBy(2);
      }
    }
    // End of step 2
  }

  private void sendDeadLetter(ConsumerRecord<byte[], byte[]> record, Exception cause)
      throws InterruptedException, ExecutionException {
    // Step 3: Send a dead letter
    String origin = record.topic() + "-" + record.partition() + "@" + record.offset();
    // With the original's timestamp, retention could delete the dead letter immediately.
    var letter = new ProducerRecord<>(deadLetterTopic, record.key(), record.value());
    record.headers().forEach(letter.headers()::add);
    letter.headers().add("origin", origin.getBytes(UTF_8));
    letter.headers().add("cause", cause.toString().getBytes(UTF_8));
    // The commit comes next, so wait for the acknowledgement. If the send failed, get() throws.
    producer.send(letter).get();
    System.out.println("dead letter from " + origin);
    // End of step 3
  }
}
