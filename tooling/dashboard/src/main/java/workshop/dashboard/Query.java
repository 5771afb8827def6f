package workshop.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A request's parameters. A wrong one is an IllegalArgumentException that names it. */
record Query(Map<String, String> values) {
  private static final String FROM = "from";

  static Query parse(@Nullable String raw) {
    Map<String, String> values = new HashMap<>();
    for (String pair : (raw == null ? "" : raw).split("&", -1)) {
      String[] parts = pair.split("=", 2);
      if (parts.length == 2) {
        values.put(parts[0], URLDecoder.decode(parts[1], UTF_8));
      }
    }
    return new Query(values);
  }

  String topic() {
    return values.getOrDefault("topic", "");
  }

  int partition() {
    return (int) number("partition", 6);
  }

  long offset() {
    return number("offset", 18);
  }

  boolean withSchemas() {
    return values.containsKey("withSchemas");
  }

  /** {@code from2=40} shows partition 2 from offset 40. */
  LogView.Request logRequest() {
    Map<Integer, Long> from = new HashMap<>();
    values.keySet().stream()
        .filter(name -> name.matches(FROM + "[0-9]{1,6}"))
        .forEach(
            name -> from.put(Integer.parseInt(name.substring(FROM.length())), number(name, 18)));
    return new LogView.Request(topic(), partition(), Map.copyOf(from));
  }

  private long number(String name, int digits) {
    String text = values.getOrDefault(name, "0");
    if (!text.matches("[0-9]{1," + digits + "}")) {
      throw new IllegalArgumentException(
          name + " must be a whole number of up to " + digits + " digits.");
    }
    return Long.parseLong(text);
  }
}
