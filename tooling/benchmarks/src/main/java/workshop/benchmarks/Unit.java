package workshop.benchmarks;

import java.util.Locale;

/** What a figure counts. Less is better. */
enum Unit {
  SECONDS("%.2f s"),
  /** Millions of bytes. */
  MEGABYTES("%,.0f MB");

  private final String pattern;

  Unit(String pattern) {
    this.pattern = pattern;
  }

  String format(double value) {
    return String.format(Locale.ROOT, pattern, value);
  }
}
