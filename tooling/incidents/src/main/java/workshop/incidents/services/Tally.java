package workshop.incidents.services;

import java.time.Duration;

/** One log line for all that has happened lately, in place of one for each order. */
final class Tally {
  private static final Duration BETWEEN_LINES = Duration.ofSeconds(5);

  private final String format;
  private long loggedAt = System.nanoTime() - BETWEEN_LINES.toNanos() * 4 / 5;
  private int count;
  private String ending = "";

  Tally(String format) {
    this.format = format;
  }

  /** The line ends as the latest one says. */
  synchronized void add(String latestEnding) {
    count++;
    ending = latestEnding;
  }

  synchronized void logIfDue() {
    if (System.nanoTime() - loggedAt > BETWEEN_LINES.toNanos()) {
      log();
    }
  }

  synchronized void log() {
    if (count > 0) {
      System.out.println(format.formatted(count) + ending);
      count = 0;
      loggedAt = System.nanoTime();
    }
  }
}
