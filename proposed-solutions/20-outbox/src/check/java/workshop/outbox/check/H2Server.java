package workshop.outbox.check;

import java.sql.SQLException;
import org.h2.tools.Server;
import workshop.support.Port;

/** Serves this JVM's in-memory databases to the program. It creates none, and ends with the JVM. */
final class H2Server {
  private static final int PORT = start();

  private H2Server() {}

  static String urlOf(String database) {
    return "jdbc:h2:tcp://" + Port.LOOPBACK + ":" + PORT + "/mem:" + database;
  }

  private static int start() {
    // H2 reads this when its classes are first used. Without it, it listens on every interface.
    System.setProperty("h2.bindAddress", Port.LOOPBACK);
    try {
      return Server.createTcpServer("-tcpPort", "0", "-tcpDaemon").start().getPort();
    } catch (SQLException e) {
      throw new IllegalStateException("The check's database did not start", e);
    }
  }
}
