package workshop.distribution;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.common.Endpoint;
import org.apache.kafka.common.utils.Time;
import scala.jdk.javaapi.CollectionConverters;
import workshop.support.Port;
import workshop.support.Settings;
import workshop.support.SetupException;
import workshop.support.TerminalText;
import workshop.workspace.FreePorts;

/** {@code kafka-server-start}: a broker with the user's own settings, on loopback, until Ctrl-C. */
public final class ForegroundBroker {
  private static final Set<String> LOOPBACK = Set.of("localhost", Port.LOOPBACK, "::1");

  private ForegroundBroker() {}

  public static void main(String[] args) {
    if (args.length != 1 || args[0].startsWith("-")) {
      throw new SetupException(
          "Usage: kafka-server-start SERVER.properties",
          "For the workshop's own brokers, use: ./workshop cluster up, stop, start or down");
    }
    BrokerLogging.configure();
    BrokerLogging.useStandardOutput();
    KafkaRaftServer server;
    try {
      KafkaConfig config = KafkaConfig.fromProps(Settings.readProperties(Path.of(args[0])), false);
      CollectionConverters.asJava(config.listeners())
          .forEach(ForegroundBroker::requireFreeAndOnLoopback);
      server = new KafkaRaftServer(config, Time.SYSTEM);
      server.startup();
    } catch (SetupException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      throw new SetupException(
          TerminalText.printable("The broker cannot start with " + args[0] + ": " + rootCause(e)),
          "Fix that file, and run kafka-storage format before the first start. There is an example in docs/labs/security.md.");
    }
    Runtime.getRuntime().addShutdownHook(new Thread(server::shutdown));
    System.err.println("The broker is running.");
    server.awaitShutdown();
  }

  private static void requireFreeAndOnLoopback(Endpoint listener) {
    if (listener.host() == null || !LOOPBACK.contains(listener.host())) {
      throw new SetupException(
          "The listener %s is not on loopback, so other machines could reach it."
              .formatted(TerminalText.printable(listener.listener())),
          "In listeners, give each one the host " + Port.LOOPBACK + ".");
    }
    if (!FreePorts.canListenOn(listener.port())) {
      throw new SetupException(
          "Port " + listener.port() + " is in use, perhaps by another broker.",
          "Stop that, or write another port in the broker's file and in its clients' files.");
    }
  }

  private static Throwable rootCause(Throwable failure) {
    return failure.getCause() == null ? failure : rootCause(failure.getCause());
  }
}
