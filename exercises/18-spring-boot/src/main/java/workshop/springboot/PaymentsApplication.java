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

  // TODO step 3. Check first, to see what Spring does by default. Then, in `PaymentsApplication`,
  // add a `DefaultErrorHandler` bean. Give it a `DeadLetterPublishingRecoverer` that sends to
  // `${topics.dead-letters}`, and an `ExponentialBackOff` that starts at 50 ms and doubles, up to
  // 10 s. Do not limit the attempts: a good payment must never become a dead letter. Add a
  // `FailureLog` as its retry listener.
}
