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

  // Step 1: Listen and send
  @KafkaListener(topics = "${topics.payments}")
  void book(Payment payment) {
    // After any failure, the whole method runs again. The id makes it safe to repeat.
    ledger.credit(payment.id(), payment.account(), payment.cents());
    // The commit comes next, so wait for the acknowledgement. If the send failed, join() throws.
    kafka.send(receipts, payment.account(), payment).join();
    System.out.println("booked " + payment);
  }
  // End of step 1
}
