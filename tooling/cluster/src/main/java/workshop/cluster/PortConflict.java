package workshop.cluster;

import java.time.Duration;
import workshop.support.Port;
import workshop.support.SetupException;
import workshop.workspace.FreePorts;
import workshop.workspace.Wait;

/** Says who holds a port that a node needs. */
final class PortConflict {
  /** A node that was killed a moment ago may not have lost its sockets yet. */
  private static final Wait TO_BE_RELEASED = new Wait(Duration.ofMillis(300));

  private static final String MOVE = "set WORKSHOP_BROKER_PORT to a free port, such as 29092";

  private PortConflict() {}

  /** For a port that was free a moment ago. */
  static SetupException lostDuringStart(Node node) {
    return new SetupException(
        "Another program, or another copy of this workshop, took a port of %s while it started."
            .formatted(node.name()),
        "Stop that, or " + MOVE + "; then: ./workshop cluster up");
  }

  static boolean isFree(int port) {
    // On macOS and Windows a loopback port can be opened while another program has it everywhere.
    return TO_BE_RELEASED.until(() -> FreePorts.canListenOn(port)) && Port.probe(port) == Port.FREE;
  }

  static void requireFree(int port, String neededBy) {
    if (isFree(port)) {
      return;
    }
    Port found = Port.probe(port);
    String taken = "Port " + port + ", which " + neededBy + " needs, is taken by ";
    if (found == Port.KAFKA && ClusterId.isLocal(ClusterId.at(port))) {
      throw new SetupException(
          taken + "the cluster of another copy of this workshop.",
          "Run ./workshop cluster down in that copy's folder, or " + MOVE + ".");
    }
    throw new SetupException(
        taken + (found == Port.KAFKA ? "a Kafka that was not started here." : "another program."),
        "Stop that, or " + MOVE + "; then: ./workshop cluster up");
  }
}
