package workshop.outbox;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.serialization.StringSerializer;
import workshop.outbox.given.Database;
import workshop.outbox.given.Order;
import workshop.outbox.given.Shop;
import workshop.support.Settings;
import workshop.support.StopSignal;
import workshop.support.Todo;

/** Saves each order in a database, and publishes its event through an outbox. */
public final class OrderService {
  private static final Duration POLL_INTERVAL = Duration.ofMillis(100);
  private static final Duration PAUSE_AFTER_FAILURE = Duration.ofSeconds(1);

  /** A row of the outbox. */
  private record Event(long id, String key, String payload) {}

  private final Producer<String, String> producer;
  private final String topic;

  private OrderService(Producer<String, String> producer, String topic) {
    this.producer = producer;
    this.topic = topic;
  }

  public static void main(String[] args) throws SQLException, InterruptedException {
    Settings settings = Settings.load();
    String topic = settings.topic("placed-orders");
    settings.requireCluster(topic);
    StopSignal stop = StopSignal.onCtrlC();
    var config = settings.clientProperties();
    var database = new Database(settings);
    try (Connection forShop = database.connect();
        Connection forRelay = database.connect();
        var producer =
            new KafkaProducer<>(config, new StringSerializer(), new StringSerializer())) {
      var service = new OrderService(producer, topic);
      // The shop has its own thread, so it takes orders even while Kafka is down.
      try (Shop shop = Shop.open(settings, order -> service.save(forShop, order))) {
        while (!stop.requested() && shop.isOpen()) {
          stop.pause(service.relay(forRelay));
        }
      }
    } catch (SQLException e) {
      database.exitIfUnreachable(e);
      throw e;
    }
  }

  private void save(Connection db, Order order) throws SQLException {
    // TODO step 1. In `save`, insert a row into `orders (id, customer, cents)` and one into
    // `outbox (event_key, payload)`, in one transaction. The key is the customer, and the payload
    // is `order.json()`. If anything fails, leave nothing behind and throw: the next order uses the
    // same connection. The given method `update` runs a statement.
    Todo.step(1, "Save the order and its event");
  }

  /** Publishes one batch, and returns how long to wait before the next. */
  private Duration relay(Connection db) throws SQLException, InterruptedException {
    List<Event> events = oldestEvents(db);
    if (events.isEmpty()) {
      return POLL_INTERVAL;
    }
    try {
      publish(db, events);
      System.out.println("events published: " + events.size());
      return Duration.ZERO;
    } catch (ExecutionException e) {
      System.err.println("not published, and will be tried again: " + e.getCause());
      return PAUSE_AFTER_FAILURE;
    }
  }

  private List<Event> oldestEvents(Connection db) throws SQLException {
    // TODO step 2. In `oldestEvents`, return up to 100 rows of `outbox (id, event_key, payload)`,
    // oldest first. The database generates `id`. Other copies of the program use the table too:
    // their transactions may commit in any order, and may lock rows.
    throw Todo.step(2, "Read the oldest events");
  }

  private void publish(Connection db, List<Event> events)
      throws SQLException, ExecutionException, InterruptedException {
    // TODO step 3. In `publish`, send each event to `topic` with its key, and delete its row once
    // the broker has acknowledged it. If a send fails, throw: `relay` tries again. A later event
    // with the same key must not be stored before the one that failed.
    Todo.step(3, "Publish, then delete");
  }

  private static void update(Connection db, String sql, Object... values) throws SQLException {
    try (PreparedStatement statement = db.prepareStatement(sql)) {
      for (int i = 0; i < values.length; i++) {
        statement.setObject(i + 1, values[i]);
      }
      statement.executeUpdate();
    }
  }
}
