package workshop.atleastonce.given;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import java.io.IOException;
import org.apache.kafka.common.errors.SerializationException;
import workshop.support.TerminalText;

/** Money paid into an account. The sender chooses the id, and keeps it if it sends again. */
public record Payment(String id, String account, long cents) {
  private static final ObjectReader JSON =
      new ObjectMapper()
          .readerFor(Payment.class)
          .with(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
          .with(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
          .with(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
          .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .without(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
          .without(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

  /** Throws {@link SerializationException} for anything that is not a payment, null included. */
  public static Payment parse(byte[] json) {
    try {
      Payment payment = json == null ? null : JSON.readValue(json);
      if (payment == null) {
        throw new SerializationException("not a payment: null");
      }
      return payment;
    } catch (IOException e) {
      throw new SerializationException("not a payment: " + e.getMessage(), e);
    }
  }

  @Override
  public String toString() {
    return TerminalText.printable(id + ": " + cents + " cents to " + account);
  }
}
