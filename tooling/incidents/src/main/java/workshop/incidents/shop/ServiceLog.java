package workshop.incidents.shop;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** The latest lines of all of a service's instances. They are in memory, so they fill no disk. */
public final class ServiceLog {
  /** Kafka's tools take a time in this form. */
  public static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("yyyy-MM-dd'T'HH:mm:ss.SSSX").withZone(ZoneOffset.UTC);

  private static final int LINES_KEPT = 2000;
  private static final int LONGEST_LINE = 600;

  /** Some lines, and the number of the line that will follow them. */
  public record Part(List<String> lines, long next) {}

  private final Deque<String> lines = new ArrayDeque<>();
  private long count;

  public synchronized void add(String source, String text) {
    String line = TIME.format(Instant.now()) + " " + source + " " + text;
    lines.add(line.substring(0, Math.min(line.length(), LONGEST_LINE)));
    count++;
    if (lines.size() > LINES_KEPT) {
      lines.remove();
    }
  }

  public synchronized boolean has(String text) {
    return lines.stream().anyMatch(line -> line.contains(text));
  }

  public synchronized Part from(long first, long atMost) {
    long wanted = Math.min(atMost, count - first);
    return new Part(lines.stream().skip(Math.max(0, lines.size() - wanted)).toList(), count);
  }
}
