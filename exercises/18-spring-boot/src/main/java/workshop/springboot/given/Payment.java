package workshop.springboot.given;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonProperty;
import workshop.support.TerminalText;

/** Money paid into an account. JSON that lacks a field fails in the deserializer. */
public record Payment(String id, String account, @JsonProperty(required = true) long cents) {
  public Payment {
    requireNonNull(id, "id");
    requireNonNull(account, "account");
  }

  @Override
  public String toString() {
    return TerminalText.printable(id + ": " + cents + " cents to " + account);
  }
}
