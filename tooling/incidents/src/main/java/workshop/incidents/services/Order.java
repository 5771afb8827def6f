package workshop.incidents.services;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import org.apache.kafka.common.errors.SerializationException;

/** A paid order, which is the value of a record in {@link #TOPIC}. Later orders have higher ids. */
public record Order(long id, String store, String customer, long cents) {
  public static final String TOPIC = "orders";

  private static final ObjectMapper JSON = new ObjectMapper();

  public String toJson() {
    return JSON.valueToTree(this).toString();
  }

  public static Order fromJson(String json) {
    try {
      return JSON.readValue(json, Order.class);
    } catch (JsonProcessingException e) {
      throw new SerializationException("This is not an order: " + e.getOriginalMessage());
    }
  }
}
