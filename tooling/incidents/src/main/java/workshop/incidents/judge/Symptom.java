package workshop.incidents.judge;

import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import workshop.checks.verdict.Diagnosis;
import workshop.incidents.shop.Books;
import workshop.incidents.shop.Shop;
import workshop.workspace.Wait;

/** Watches the shop under its full traffic. What it reports never names a cause. */
final class Symptom {
  /** Long enough for a shop that has only been emptied, and not repaired, to fall behind again. */
  private static final Duration HEALTHY_FOR = Duration.ofSeconds(4);

  private static final Duration AT_MOST = Duration.ofSeconds(10);
  private static final Duration TO_SEE_A_TREND = Duration.ofSeconds(3);
  private static final long SAMPLE_MS = 50;
  private static final String EXPECTED =
      "For 4 s under full traffic, each order is confirmed, and then charged, within 1.5 s.";
  private static final String RUNBOOK = "docs/guide/7-2-runbook.md, or: ./workshop incident hint";

  private record Sample(
      long time, long confirmed, long refused, int backlog, Optional<Books.Entry> oldest) {}

  private final Shop shop;
  private final Set<Books.Entry> lost;

  /** Orders that are lost do not count as late. */
  Symptom(Shop shop, Set<Books.Entry> lost) {
    this.shop = shop;
    this.lost = lost;
  }

  /** Empty if it is gone. */
  Optional<Diagnosis> watch() {
    shop.customers().insist(true);
    try {
      Sample first = sample();
      Sample lastBad = first;
      Optional<Diagnosis> trouble = Optional.empty();
      for (Sample before = first; ; ) {
        Wait.pause(SAMPLE_MS);
        Sample now = sample();
        Optional<Diagnosis> found = troubleNow(first, before, now);
        before = now;
        if (found.isPresent()) {
          trouble = found;
          lastBad = now;
          if (!canStillPass(first, now)) {
            return trouble;
          }
        } else if (between(lastBad, now).compareTo(HEALTHY_FOR) >= 0) {
          return tooFewOrders(lastBad, now);
        }
      }
    } finally {
      shop.customers().insist(false);
    }
  }

  private static boolean canStillPass(Sample first, Sample now) {
    Duration watched = between(first, now);
    boolean improving = now.backlog() < first.backlog();
    return watched.plus(HEALTHY_FOR).compareTo(AT_MOST) < 0
        && (improving || watched.compareTo(TO_SEE_A_TREND) < 0);
  }

  private Optional<Diagnosis> troubleNow(Sample first, Sample before, Sample now) {
    Duration forConfirmation = shop.customers().longestWait();
    Duration forCharge = now.oldest().map(Books.Entry::age).orElse(Duration.ZERO);
    if (now.refused() > before.refused() || forConfirmation.compareTo(Shop.ON_TIME) > 0) {
      return seen(
          now.refused() > first.refused()
              ? "Checkout refused %,d orders during the check."
                  .formatted(now.refused() - first.refused())
              : "Customers wait for %.1f s or more at checkout."
                  .formatted(seconds(forConfirmation)));
    }
    if (forCharge.compareTo(Shop.ON_TIME) <= 0) {
      return Optional.empty();
    }
    String state =
        "%,d paid orders wait for billing, the oldest for %.0f s."
            .formatted(now.backlog(), seconds(forCharge));
    int gained = first.backlog() - now.backlog();
    if (gained <= 0) {
      return seen("Lag is not falling: " + state);
    }
    if (now.oldest().equals(first.oldest())) {
      return seen("Some orders are charged, but the oldest one is not: " + state);
    }
    double left = now.backlog() * seconds(between(first, now)) / gained;
    return Optional.of(
        new Diagnosis(
            "Lag is falling, but %s At this rate, check again in %.0f s."
                .formatted(state, Math.ceil(left)),
            EXPECTED,
            "",
            ""));
  }

  /** A shop that takes no orders has none that is late. */
  private Optional<Diagnosis> tooFewOrders(Sample from, Sample to) {
    long taken = to.confirmed() - from.confirmed();
    long offered = Math.round(shop.customers().ordersPerSecond() * seconds(between(from, to)));
    return taken >= offered / 2
        ? Optional.empty()
        : seen(
            "Checkout took %,d of the %,d orders that customers wanted to place."
                .formatted(taken, offered));
  }

  private Sample sample() {
    return new Sample(
        System.nanoTime(),
        shop.books().confirmed(),
        shop.customers().refused(),
        shop.books().backlog() - lost.size(),
        shop.books().oldestUnbilled(lost));
  }

  private static Optional<Diagnosis> seen(String seen) {
    return Optional.of(new Diagnosis(seen, EXPECTED, "", RUNBOOK));
  }

  private static Duration between(Sample from, Sample to) {
    return Duration.ofNanos(to.time() - from.time());
  }

  private static double seconds(Duration time) {
    return time.toMillis() / 1000.0;
  }
}
