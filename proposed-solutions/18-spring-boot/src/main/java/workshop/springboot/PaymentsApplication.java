package workshop.springboot;

import org.apache.kafka.common.TopicPartition;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.kafka.core.KafkaTemplate;
import org.springframework.kafka.listener.DeadLetterPublishingRecoverer;
import org.springframework.kafka.listener.DefaultErrorHandler;
import org.springframework.util.backoff.ExponentialBackOff;
import workshop.atleastonce.given.Ledger;
import workshop.springboot.given.FailureLog;
import workshop.springboot.given.WorkshopSettings;
import workshop.support.Settings;

/** Books payments. Some records are malformed, and the ledger has transient failures. */
@SpringBootApplication(proxyBeanMethods = false)
public class PaymentsApplication {
  public static void main(String[] args) {
    var application = new SpringApplication(PaymentsApplication.class);
    WorkshopSettings.applyTo(application);
    application.run(args);
  }

  @Bean
  Ledger ledger() {
    return Ledger.connectUnreliably(Settings.load());
  }

  // Step 3: Handle failures
  @Bean
  DefaultErrorHandler errorHandler(
      KafkaTemplate<String, Object> kafka, @Value("${topics.dead-letters}") String deadLetters) {
    // It waits for the acknowledgement. With partition -1, the producer chooses the partition.
    var recoverer =
        new DeadLetterPublishingRecoverer(kafka, (_, _) -> new TopicPartition(deadLetters, -1));

    // The attempts have no limit, so in an outage a good payment waits in its topic. A record that
    // cannot be read is not retried: Spring gives it to the recoverer immediately.
    var backOff = new ExponentialBackOff(50, 2);
    backOff.setMaxInterval(10_000);

    var handler = new DefaultErrorHandler(recoverer, backOff);
    // Otherwise nothing shows that a partition is stuck, or why.
    handler.setRetryListeners(new FailureLog());
    return handler;
  }
  // End of step 3
}
