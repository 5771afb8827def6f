package workshop.retrytopics.given;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.time.format.DateTimeParseException;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;

/** Which attempt a record is on, counted from 1, and the earliest time to make it. */
public record Attempt(int number, Instant due) {
  public static final Attempt FIRST = new Attempt(1, Instant.EPOCH);

  private static final String NUMBER = "attempt";
  private static final String DUE = "due";

  /** A record whose headers are missing or damaged starts again, so it cannot block a partition. */
  public static Attempt readFrom(Headers headers) {
    try {
      return new Attempt(
          Integer.parseInt(text(headers, NUMBER)), Instant.parse(text(headers, DUE)));
    } catch (NumberFormatException | DateTimeParseException unreadable) {
      return FIRST;
    }
  }

  /** Replaces the headers of any earlier attempt. */
  public void writeTo(Headers headers) {
    headers.remove(NUMBER).add(NUMBER, Integer.toString(number).getBytes(UTF_8));
    headers.remove(DUE).add(DUE, due.toString().getBytes(UTF_8));
  }

  private static String text(Headers headers, String name) {
    Header header = headers.lastHeader(name);
    return header == null || header.value() == null ? "" : new String(header.value(), UTF_8);
  }
}
