package workshop.checks.harness;

import java.util.Map;
import workshop.cluster.PrivateBroker;
import workshop.cluster.Workspace;

/** A broker that checks have to themselves. */
public interface CheckBroker extends AutoCloseable {
  String servers();

  boolean isRunning();

  @Override
  void close();

  static CheckBroker local(Workspace workspace) {
    // Checks make many small topics, and each partition sets aside two index files of this size.
    return of(PrivateBroker.start(workspace, Map.of("log.index.size.max.bytes", "65536")));
  }

  static CheckBroker of(PrivateBroker broker) {
    return new CheckBroker() {
      @Override
      public String servers() {
        return broker.bootstrapServers();
      }

      @Override
      public boolean isRunning() {
        return broker.isRunning();
      }

      @Override
      public void close() {
        broker.close();
      }
    };
  }
}
