package workshop.outbox.check;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.h2.jdbcx.JdbcDataSource;
import workshop.checks.drills.DrillDatabase;
import workshop.outbox.given.Database;
import workshop.outbox.given.Order;

/** A new database with the exercise's tables, which the check and the program both use. */
final class ShopDatabase implements DrillDatabase {
  /** Another client of the database. Nobody else sees what it writes until it commits. */
  final class Client {
    private final Connection connection;

    private Client() {
      try {
        connection = source.getConnection();
        connection.setAutoCommit(false);
      } catch (SQLException e) {
        throw new IllegalStateException(e);
      }
    }

    Client save(List<Order> orders) {
      for (Order order : orders) {
        run("INSERT INTO orders VALUES (?, ?, ?)", order.id(), order.customer(), order.cents());
        run(
            "INSERT INTO outbox (event_key, payload) VALUES (?, ?)",
            order.customer(),
            order.json());
      }
      return this;
    }

    /** Stores the rows last first, with the same ids, as a database that reuses space may. */
    Client saveOutOfPlace(List<Order> orders) {
      save(orders);
      for (Order order : orders.reversed()) {
        String id = run("SELECT id FROM outbox WHERE payload = ?", order.json()).getFirst();
        run("DELETE FROM outbox WHERE id = ?", id);
        run("INSERT INTO outbox VALUES (?, ?, ?)", id, order.customer(), order.json());
      }
      return this;
    }

    Client lockEventOf(Order order) {
      run("SELECT id FROM outbox WHERE payload = ? FOR UPDATE SKIP LOCKED", order.json());
      return this;
    }

    void commit() {
      run("COMMIT");
    }

    /** The first column of the result, if there is one. */
    private synchronized List<String> run(String sql, Object... values) {
      try (PreparedStatement statement = connection.prepareStatement(sql)) {
        for (int i = 0; i < values.length; i++) {
          statement.setObject(i + 1, values[i]);
        }
        List<String> column = new ArrayList<>();
        if (statement.execute()) {
          for (ResultSet rows = statement.getResultSet(); rows.next(); ) {
            column.add(rows.getString(1));
          }
        }
        return column;
      } catch (SQLException e) {
        throw new IllegalStateException(e);
      }
    }
  }

  private final JdbcDataSource source = new JdbcDataSource();
  private final String url;
  private final Client own;

  ShopDatabase() {
    String name = UUID.randomUUID().toString();
    String password = UUID.randomUUID().toString();
    // A debugger may hold the program for any time.
    url =
        H2Server.urlOf(name)
            + ";USER=shop;PASSWORD="
            + password
            + ";NETWORK_TIMEOUT=0;LOCK_TIMEOUT=60000";
    source.setURL("jdbc:h2:mem:" + name + ";DB_CLOSE_ON_EXIT=FALSE");
    source.setUser("shop");
    source.setPassword(password);
    own = new Client();
    // H2 keeps rows in the order of a numeric primary key, which would hide a missing ORDER BY.
    own.run(Database.TABLES.replace("IDENTITY PRIMARY KEY", "IDENTITY UNIQUE"));
  }

  Client newClient() {
    return new Client();
  }

  @Override
  public String url() {
    return url;
  }

  /** The ids of the orders. */
  @Override
  public List<String> rows() {
    return own.run("SELECT id FROM orders");
  }

  /** The payloads. */
  List<String> outbox() {
    return own.run("SELECT payload FROM outbox");
  }

  @Override
  public boolean hasWorkLeft() {
    return !outbox().isEmpty();
  }

  boolean someoneWaitsForALock() {
    return !own.run("SELECT 1 FROM INFORMATION_SCHEMA.SESSIONS WHERE BLOCKER_ID IS NOT NULL")
        .isEmpty();
  }

  @Override
  public void close() {
    own.run("SHUTDOWN IMMEDIATELY");
  }
}
