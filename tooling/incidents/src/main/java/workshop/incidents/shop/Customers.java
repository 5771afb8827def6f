package workshop.incidents.shop;

import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import workshop.incidents.services.Order;
import workshop.workspace.Wait;

/** The shop's traffic. Its rate does not depend on how many instances of checkout serve it. */
public final class Customers {
  /** So that a repair takes about a minute to catch up, however long the search has taken. */
  private static final int BACKLOG_AT_FIRST = 400;

  private static final int BACKLOG_GROWTH_PER_SECOND = 2;
  private static final int BACKLOG_AT_MOST = 4000;

  /** These two bound the disk and the memory of an incident that is left alone. */
  private static final int ORDERS_AT_MOST = 400_000;

  private static final Duration STAY_WHILE_UNATTENDED = Duration.ofMinutes(30);

  private static final int WAITING_AT_MOST = 60;
  private static final int REGULARS = 900;
  private static final int STORES = 30;

  /** Each round of writes and commits is replicated, and costs far more than an order does. */
  private static final long TICK_MS = 200;

  private record Waiting(String customer, String instance, long since) {}

  private final Books books;
  private final RandomGenerator random;

  /** For their confirmation, by order id. No customer places a second order meanwhile. */
  private final Map<Long, Waiting> waiting = new LinkedHashMap<>();

  private double perSecond = 40;
  private String popularStore = "";
  private double popularShare;
  private boolean eachOrdersOnce;
  private long nextNewCustomer = 10_000;
  private boolean coming;
  private boolean insisting;
  private long cameAt;
  private int backlogThen;
  private long attendedAt = System.nanoTime();
  private long countedAt = System.nanoTime();
  private double due;
  private long refused;

  Customers(Books books, RandomGenerator random) {
    this.books = books;
    this.random = random;
  }

  public synchronized void ordersPerSecond(double rate) {
    perSecond = rate;
  }

  public synchronized double ordersPerSecond() {
    return perSecond;
  }

  /** This share of all orders, from 0 to 1, is for one store. */
  public synchronized void flockTo(String store, double share) {
    popularStore = store;
    popularShare = share;
  }

  /** No customer comes back, so there is no order to keep between two records. */
  public synchronized void eachOrdersOnce() {
    eachOrdersOnce = true;
  }

  public synchronized void start() {
    coming = true;
    cameAt = System.nanoTime();
    backlogThen = books.backlog();
  }

  public synchronized void pause() {
    coming = false;
  }

  /** Someone is working on the incident. */
  public synchronized void attend() {
    attendedAt = System.nanoTime();
  }

  /** While a repair is judged, nothing holds the traffic back. */
  public synchronized void insist(boolean on) {
    insisting = on;
  }

  public synchronized long refused() {
    return refused;
  }

  /** How long the first in the queue has waited for a confirmation. */
  public synchronized Duration longestWait() {
    return waiting.values().stream()
        .findFirst()
        .map(first -> Duration.ofNanos(System.nanoTime() - first.since()))
        .orElse(Duration.ZERO);
  }

  /** Waits a moment, and returns the orders that this instance of checkout is to send. */
  List<Order> take(String instance) {
    Wait.pause(TICK_MS);
    synchronized (this) {
      long now = System.nanoTime();
      // Those who find checkout closed or full for more than a moment go away.
      due = Math.min(due + perSecond * (now - countedAt) / 1e9, 1 + perSecond / 2);
      countedAt = now;
      List<Order> orders = new ArrayList<>();
      for (; due >= 1 && waiting.size() < WAITING_AT_MOST && areComing(); due--) {
        Order order = next();
        waiting.put(order.id(), new Waiting(order.customer(), instance, now));
        orders.add(order);
      }
      return orders;
    }
  }

  synchronized boolean areComing() {
    long now = System.nanoTime();
    long growth = BACKLOG_GROWTH_PER_SECOND * Duration.ofNanos(now - cameAt).toSeconds();
    long tolerated = backlogThen + Math.min(BACKLOG_AT_FIRST + growth, BACKLOG_AT_MOST);
    return insisting
        || (coming
            && books.backlog() < tolerated
            && books.placed() < ORDERS_AT_MOST
            && now - attendedAt < STAY_WHILE_UNATTENDED.toNanos());
  }

  synchronized Order next() {
    if (eachOrdersOnce) {
      return ofANewCustomer("store-" + random.nextInt(STORES));
    }
    while (true) {
      int number = random.nextInt(REGULARS);
      String customer = "customer-" + number;
      if (waiting.values().stream().noneMatch(other -> other.customer().equals(customer))) {
        String store = number < REGULARS * popularShare ? popularStore : "store-" + number % STORES;
        return books.place(store, customer, price());
      }
    }
  }

  synchronized Order ofANewCustomer(String store) {
    return books.place(store, "customer-" + nextNewCustomer++, price());
  }

  private long price() {
    return random.nextLong(5, 200) * 100 - 1;
  }

  synchronized void confirm(long id, int partition, long offset) {
    books.confirm(id, partition, offset);
    waiting.remove(id);
  }

  synchronized void refuse(long id) {
    waiting.remove(id);
    refused++;
  }

  /** The instance has ended, so its customers get no answer. */
  synchronized void leave(String instance) {
    waiting.values().removeIf(customer -> customer.instance().equals(instance));
  }
}
