package workshop.atleastonce.given;

import org.apache.kafka.common.serialization.Deserializer;

/** Reads a payment from UTF-8 JSON. */
public final class PaymentDeserializer implements Deserializer<Payment> {
  @Override
  public Payment deserialize(String topic, byte[] data) {
    return Payment.parse(data);
  }
}
