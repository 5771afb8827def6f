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

  /** Trouble after this ends the watch. Until then, a repair may still be taking effect. */
  private static final Duration TO_RECOVER = Duration.ofSeconds(6);

  private static final long SAMPLE_MS = 50;
  private static final String EXPECTED =
      "For 4 s under full traffic, each order is confirmed, and then charged, within 1.5 s.";
  private static final String NEXT =
      "A repair can take half a minute to show, so if you have just made one, check again. If not, see docs/guide/7-2-runbook.md, or: ./workshop incident hint";

  /** The two durations are the longest waits, for a confirmation and for a charge. */
  private record Sample(
      long time,
      long confirmed,
      long refused,
      int backlog,
      Optional<Books.Entry> oldest,
      Duration atCheckout,
      Duration atBilling) {
    boolean isLate() {
      return atCheckout.compareTo(Shop.ON_TIME) > 0 || atBilling.compareTo(Shop.ON_TIME) > 0;
    }
  }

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
      Sample halfway = first;
      Sample lastBad = first;
      for (Sample before = first; ; ) {
        Wait.pause(SAMPLE_MS);
        Sample now = sample();
        Duration watched = between(first, now);
        if (watched.compareTo(TO_RECOVER.dividedBy(2)) < 0) {
          halfway = now;
        }
        if (now.refused() > before.refused() || now.isLate()) {
          if (watched.compareTo(TO_RECOVER) >= 0) {
            return Optional.of(describe(halfway, now));
          }
          lastBad = now;
        } else if (between(lastBad, now).compareTo(HEALTHY_FOR) >= 0) {
          return tooFewOrders(lastBad, now).map(Symptom::seen);
        }
        before = now;
      }
    } finally {
      shop.customers().insist(false);
    }
  }

  private static Diagnosis describe(Sample earlier, Sample now) {
    if (now.refused() > earlier.refused()) {
      return seen(
          "Checkout refused %,d orders in the last %.0f s."
              .formatted(now.refused() - earlier.refused(), seconds(between(earlier, now))));
    }
    if (now.atCheckout().compareTo(Shop.ON_TIME) > 0) {
      return seen("Customers wait for %s or more at checkout.".formatted(shown(now.atCheckout())));
    }
    String state =
        "%,d paid orders wait for billing, the oldest for %s."
            .formatted(now.backlog(), shown(now.atBilling()));
    int gained = earlier.backlog() - now.backlog();
    if (gained <= 0) {
      return seen("Lag is not falling: " + state);
    }
    if (now.oldest().equals(earlier.oldest())) {
      return seen("Lag is falling, but the oldest order is still not charged: " + state);
    }
    double left = Math.ceil(now.backlog() * seconds(between(earlier, now)) / gained);
    return new Diagnosis(
        "Lag is falling, but %s At this rate, check again in %.0f s.".formatted(state, left),
        EXPECTED,
        "",
        "");
  }

  /** A shop that takes no orders has none that is late. */
  private Optional<String> tooFewOrders(Sample from, Sample to) {
    long taken = to.confirmed() - from.confirmed();
    long offered = Math.round(shop.customers().ordersPerSecond() * seconds(between(from, to)));
    return taken >= offered / 2
        ? Optional.empty()
        : Optional.of(
            "Checkout took %,d of the %,d orders that customers wanted to place."
                .formatted(taken, offered));
  }

  private Sample sample() {
    Optional<Books.Entry> oldest = shop.books().oldestUnbilled(lost);
    return new Sample(
        System.nanoTime(),
        shop.books().confirmed(),
        shop.customers().refused(),
        shop.books().backlog() - lost.size(),
        oldest,
        shop.customers().longestWait(),
        oldest.map(Books.Entry::age).orElse(Duration.ZERO));
  }

  private static Diagnosis seen(String seen) {
    return new Diagnosis(seen, EXPECTED, "", NEXT);
  }

  private static String shown(Duration wait) {
    return wait.toHours() < 2 ? Math.round(seconds(wait)) + " s" : wait.toHours() + " hours";
  }

  private static Duration between(Sample from, Sample to) {
    return Duration.ofNanos(to.time() - from.time());
  }

  private static double seconds(Duration time) {
    return time.toMillis() / 1000.0;
  }
}
