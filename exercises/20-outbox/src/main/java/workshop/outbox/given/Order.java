package workshop.outbox.given;

/** An order that a customer has placed. Consumers know a repeated event by its id. */
public record Order(String id, String customer, long cents) {
  /** The event's value. No field has a character that JSON would escape. */
  public String json() {
    return "{\"id\":\"" + id + "\",\"customer\":\"" + customer + "\",\"cents\":" + cents + "}";
  }
}
