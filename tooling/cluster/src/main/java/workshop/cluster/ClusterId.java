package workshop.cluster;

import org.apache.kafka.common.Uuid;

/** A cluster's id says who started it, which tells what holds a port without calling Docker. */
final class ClusterId {
  private static final String LOCAL = "workshop-local-";

  private ClusterId() {}

  /** Random, so that a broker can never join another checkout's controller. */
  static String newLocal() {
    return LOCAL + Uuid.randomUuid().toString().substring(LOCAL.length());
  }

  static boolean isLocal(String id) {
    return id.startsWith(LOCAL);
  }

  /** The {@code CLUSTER_ID} in the Compose file for this many brokers. */
  static String ofCompose(int brokers) {
    return "workshop-compose-" + brokers + "-AAA";
  }

  /** The id of the Kafka cluster on this loopback port, or nothing if it will not say. */
  static String at(int port) {
    try (Readiness readiness = new Readiness(Node.layout(1, port))) {
      return readiness.clusterId();
    }
  }
}
