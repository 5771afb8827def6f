package workshop.exactlyonce.given;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import workshop.atleastonce.given.Payment;
import workshop.support.Service;
import workshop.support.Settings;

/** A service that prices payments. Asking changes nothing, so it is safe to ask again. */
public final class Tariff {
  private static final Duration TIMEOUT = Duration.ofSeconds(5);

  private final Service service;

  /** The simulated service charges 2%, and fails once, on its third call. */
  public Tariff(Settings settings) {
    AtomicInteger calls = new AtomicInteger();
    Service standIn =
        request -> {
          if (calls.incrementAndGet() == 3) {
            throw new Service.Unavailable("the tariff is busy");
          }
          return Long.toString(Long.parseLong(request[1]) / 50);
        };
    service = Service.connect(settings, TIMEOUT, standIn);
  }

  /** The fee, as JSON. Throws {@link Service.Unavailable} if the service fails, or takes 5 s. */
  public String feeFor(Payment payment) {
    long cents = Long.parseLong(service.call(payment.id(), Long.toString(payment.cents())));
    return JsonNodeFactory.instance
        .objectNode()
        .put("payment", payment.id())
        .put("cents", cents)
        .toString();
  }
}
