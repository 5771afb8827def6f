package workshop.springboot;

import org.springframework.beans.factory.annotation.Value;
import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.kafka.core.KafkaTemplate;
import org.springframework.stereotype.Component;
import workshop.atleastonce.given.Ledger;
import workshop.springboot.given.Payment;

/** Spring runs the poll loop. It commits a batch when the listener has returned for each record. */
@Component
class PaymentListener {
  private final Ledger ledger;
  private final KafkaTemplate<String, Object> kafka;
  private final String receipts;

  PaymentListener(
      Ledger ledger,
      KafkaTemplate<String, Object> kafka,
      @Value("${topics.receipts}") String receipts) {
    this.ledger = ledger;
    this.kafka = kafka;
    this.receipts = receipts;
  }

  // TODO step 1. In `PaymentListener`, add a method that takes a `Payment`, with `@KafkaListener`
  // on the topic `${topics.payments}`. Call `ledger.credit` with the payment's id as the key. Then
  // use `kafka` to send the payment to `receipts`, with its account as the key. Wait for the
  // acknowledgement, and print the payment. Let every exception leave the method.
}
