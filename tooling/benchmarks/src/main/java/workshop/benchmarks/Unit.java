package workshop.benchmarks;

import java.util.Locale;

/** What a figure counts, and which way is better. */
enum Unit {
  SECONDS("%.2f s"),
  MILLISECONDS("%.1f ms"),
  /** Millions of bytes. */
  MEGABYTES("%,.0f MB"),
  PER_SECOND("%,.0f/s");

  private final String pattern;

  Unit(String pattern) {
    this.pattern = pattern;
  }

  String format(double value) {
    return String.format(Locale.ROOT, pattern, value);
  }

  /** How many times better ours is. Below 1, it is worse. */
  double ratio(double ours, double baseline) {
    return this == PER_SECOND ? ours / baseline : baseline / ours;
  }
}
