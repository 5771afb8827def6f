package workshop.outbox.given;

import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import workshop.support.Service;
import workshop.support.Settings;

/** Stands for a web server: it takes the customers' orders on its own thread, and answers them. */
public final class Shop implements AutoCloseable {
  private static final Duration POLL_INTERVAL = Duration.ofMillis(50);
  private static final String SAMPLE =
      """
      ID-1,ada,1200
      ID-2,ravi,350
      ID-3,ada,9900
      ID-4,zoe,480
      """;

  /** Returns if the order is saved, and throws if it is not. */
  public interface Handler {
    void save(Order order) throws SQLException;
  }

  private final Service customers;
  private final Handler handler;
  private final CompletableFuture<@Nullable Exception> ending = new CompletableFuture<>();
  private volatile boolean closing;

  private Shop(Service customers, Handler handler) {
    this.customers = customers;
    this.handler = handler;
  }

  /** Takes the orders that are waiting before it returns, and later ones in the background. */
  public static Shop open(Settings settings, Handler handler) throws SQLException {
    String sample = SAMPLE.replace("ID", "%08x".formatted(RandomGenerator.getDefault().nextInt()));
    var given = new AtomicBoolean();
    var shop =
        new Shop(Service.connect(settings, _ -> given.getAndSet(true) ? "" : sample), handler);
    shop.takeWaitingOrders();
    Thread.ofPlatform().name("shop").daemon().start(shop::takeOrders);
    return shop;
  }

  /** False once a failure has ended its thread. {@link #close} then throws that failure. */
  public boolean isOpen() {
    return !ending.isDone();
  }

  @Override
  public void close() throws SQLException {
    closing = true;
    Exception failure = ending.join();
    if (failure instanceof SQLException sql) {
      throw sql;
    } else if (failure != null) {
      throw new IllegalStateException("The shop's thread failed", failure);
    }
  }

  private void takeOrders() {
    try {
      while (!closing) {
        takeWaitingOrders();
        Thread.sleep(POLL_INTERVAL);
      }
    } catch (SQLException | InterruptedException | RuntimeException e) {
      ending.complete(e);
    } finally {
      ending.complete(null);
    }
  }

  private void takeWaitingOrders() throws SQLException {
    for (String line : customers.call("orders").lines().toList()) {
      String[] fields = line.split(",", -1);
      take(new Order(fields[0], fields[1], Long.parseLong(fields[2])));
    }
  }

  private void take(Order order) throws SQLException {
    try {
      handler.save(order);
    } catch (SQLException e) {
      if (Database.isUnreachable(e)) {
        throw e;
      }
      // The customer sees an error page, and the shop goes on to the next.
      System.err.println("not saved: " + order.json() + ": " + e.getMessage());
      return;
    }
    System.out.println("saved " + order.json());
    customers.call("confirm", order.id());
  }
}
