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
    // Step 1: Save the order and its event
    // One transaction, so the database has both rows or neither.
    db.setAutoCommit(false);
    try {
      update(
          db, "INSERT INTO orders VALUES (?, ?, ?)", order.id(), order.customer(), order.cents());
      update(
          db,
          "INSERT INTO outbox (event_key, payload) VALUES (?, ?)",
          order.customer(),
          order.json());
      db.commit();
    } catch (SQLException | RuntimeException e) {
      // Otherwise the next order's commit would also commit half of this one.
      db.rollback();
      throw e;
    }
    // End of step 1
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
    // Step 2: Read the oldest events
    // No "WHERE id > last": a row with a lower id may be committed later.
    String sql = "SELECT id, event_key, payload FROM outbox ORDER BY id LIMIT 100";
    List<Event> events = new ArrayList<>();
    try (PreparedStatement select = db.prepareStatement(sql);
        ResultSet rows = select.executeQuery()) {
      while (rows.next()) {
        events.add(new Event(rows.getLong(1), rows.getString(2), rows.getString(3)));
      }
    }
    return events;
    // End of step 2
  }

  private void publish(Connection db, List<Event> events)
      throws SQLException, ExecutionException, InterruptedException {
    // Step 3: Publish, then delete
    Map<String, Future<RecordMetadata>> latestOfKey = new HashMap<>();
    for (Event event : events) {
      // If the broker rejects an event, the next one with its key must not get there first.
      Future<RecordMetadata> previous = latestOfKey.get(event.key());
      if (previous != null) {
        previous.get();
      }
      var record = new ProducerRecord<>(topic, event.key(), event.payload());
      latestOfKey.put(event.key(), producer.send(record));
    }
    for (Future<RecordMetadata> result : latestOfKey.values()) {
      result.get();
    }
    // A crash here publishes them again, so consumers must be idempotent.
    for (Event event : events) {
      update(db, "DELETE FROM outbox WHERE id = ?", event.id());
    }
    // End of step 3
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
