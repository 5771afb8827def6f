package workshop.incidents.shop;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import workshop.incidents.services.Order;
import workshop.workspace.Wait;

/** The company whose files the importer downloads. */
public final class Partner {
  private static final Duration BETWEEN_FILES = Duration.ofSeconds(3);
  private static final long POLL_MS = 100;

  private final Shop shop;
  private final AtomicBoolean hangsNext = new AtomicBoolean();
  private volatile boolean hasHung;
  private long nextFileAt = System.nanoTime();

  Partner(Shop shop) {
    this.shop = shop;
  }

  /** One request in the middle of an import gets no answer, ever. That file's orders are void. */
  public void hangOnce() {
    hangsNext.set(true);
  }

  public boolean hasHung() {
    return hasHung;
  }

  synchronized List<Order> download() {
    // An incident that is left alone gets no more files either.
    while (nextFileAt - System.nanoTime() > 0 || !shop.customers().areComing()) {
      Wait.pause(POLL_MS);
    }
    nextFileAt = System.nanoTime() + BETWEEN_FILES.toNanos();
    return Stream.generate(() -> shop.customers().ofANewCustomer("partner"))
        .limit(shop.between(3, 6))
        .toList();
  }

  void checksum(List<Long> ids) {
    if (hangsNext.getAndSet(false)) {
      ids.forEach(shop.books()::cancel);
      hasHung = true;
      new CompletableFuture<Void>().join();
    }
  }
}
