package workshop.checks.harness;

import java.util.Map;
import java.util.function.BooleanSupplier;
import workshop.cluster.PrivateBroker;
import workshop.workspace.Workspace;

/** A broker that checks have to themselves. */
public record CheckBroker(String servers, BooleanSupplier running, Runnable stop) {
  public static CheckBroker local(Workspace workspace) {
    // Checks make many small topics, and each partition sets aside two index files of this size.
    PrivateBroker broker =
        PrivateBroker.start(workspace, Map.of("log.index.size.max.bytes", "65536"));
    return new CheckBroker(broker.bootstrapServers(), broker::isRunning, broker::close);
  }
}
