package workshop.atleastonce.given;

import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import workshop.support.Service;
import workshop.support.Settings;

/** The bank's ledger: a service outside Kafka. It is simulated in memory, for one run. */
public final class Ledger {
  private static final Duration TIMEOUT = Duration.ofSeconds(5);

  private final Service service;

  private Ledger(Service service) {
    this.service = service;
  }

  public static Ledger connect(Settings settings) {
    return new Ledger(Service.connect(settings, TIMEOUT, standIn()));
  }

  /** The same, with a simulated ledger that fails every fifth call. */
  public static Ledger connectUnreliably(Settings settings) {
    Service books = standIn();
    AtomicInteger calls = new AtomicInteger();
    Service unreliable =
        request -> {
          if (calls.incrementAndGet() % 5 == 0) {
            throw new Service.Unavailable("the ledger is busy");
          }
          return books.call(request);
        };
    return new Ledger(Service.connect(settings, TIMEOUT, unreliable));
  }

  /**
   * Adds to an account and stores the key, in one database transaction.
   *
   * @return false, with nothing added, if the ledger already has this key
   * @throws Service.Unavailable if it failed, or took 5 s: the money may or may not have been added
   */
  public boolean credit(String idempotencyKey, String account, long cents) {
    return Boolean.parseBoolean(service.call(account, Long.toString(cents), idempotencyKey));
  }

  private static Service standIn() {
    Set<String> keys = new HashSet<>();
    return request -> Boolean.toString(keys.add(request[2]));
  }
}
