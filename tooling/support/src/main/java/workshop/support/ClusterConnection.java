package workshop.support;

import java.time.Duration;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.SaslAuthenticationException;
import org.apache.kafka.common.errors.SslAuthenticationException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.TopicExistsException;

/** An admin client that gives up within seconds, and says why as a {@link SetupException}. */
public final class ClusterConnection implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(6);
  private static final int MAX_REPLICAS = 3;

  private final Admin admin;
  private final String servers;

  private ClusterConnection(Admin admin, String servers) {
    this.admin = admin;
    this.servers = servers;
  }

  public static ClusterConnection open(Settings settings) {
    Properties config = settings.clientProperties();
    String servers = config.getProperty(AdminClientConfig.BOOTSTRAP_SERVERS_CONFIG);
    if (settings.chosenServers().isEmpty() && !servers.contains(",")) {
      requireBrokerAt(Integer.parseInt(servers.substring(servers.indexOf(':') + 1)));
    }
    config.put(AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, (int) PATIENCE.toMillis());
    config.put(AdminClientConfig.REQUEST_TIMEOUT_MS_CONFIG, (int) PATIENCE.toMillis());
    try {
      return new ClusterConnection(Admin.create(config), servers);
    } catch (KafkaException | IllegalArgumentException e) {
      throw new SetupException(
          "The client settings for "
              + TerminalText.inert(servers)
              + " are wrong: "
              + withoutSecrets(e),
          "Check KAFKA_BOOTSTRAP_SERVERS (host:port) and the file in WORKSHOP_CLIENT_CONFIG.");
    }
  }

  /** Throws, naming the remedy, unless a Kafka broker answers on this loopback port. */
  public static void requireBrokerAt(int port) {
    Port found = Port.probe(port);
    if (found == Port.FREE) {
      throw new SetupException(
          "No Kafka broker answers at " + Port.LOOPBACK + ":" + port + ".",
          "Start one with: ./workshop cluster up");
    }
    if (found != Port.KAFKA) {
      throw new SetupException(
          "What listens on port " + port + " does not answer as a Kafka broker.",
          "Stop it, or set WORKSHOP_BROKER_PORT to a free port; then: ./workshop cluster up");
    }
  }

  public Admin admin() {
    return admin;
  }

  public void requireTopics(List<String> topics) {
    Set<String> existing = await(admin.listTopics().names());
    for (String topic : topics) {
      if (!existing.contains(topic)) {
        throw new SetupException(
            "The topic " + topic + " does not exist.",
            "Create it with: ./kafka-exec.sh \"kafka-topics --create --topic " + topic + "\"");
      }
    }
  }

  /** Creates a missing topic with a replica on each broker, up to three. True if it was missing. */
  public boolean createIfMissing(TopicSpec topic) {
    if (await(admin.listTopics().names()).contains(topic.name())) {
      return false;
    }
    int replicas = Math.min(MAX_REPLICAS, await(admin.describeCluster().nodes()).size());
    NewTopic request =
        new NewTopic(topic.name(), topic.partitions(), (short) replicas).configs(topic.config());
    return await(
        admin
            .createTopics(List.of(request))
            .all()
            .toCompletionStage()
            .toCompletableFuture()
            .handle(
                (done, failure) -> {
                  if (failure == null || rootCause(failure) instanceof TopicExistsException) {
                    return failure == null;
                  }
                  throw new KafkaException(failure);
                }));
  }

  /** The result of an admin call. A failure becomes a {@link SetupException}. */
  public <T> T await(Future<T> result) {
    try {
      return result.get();
    } catch (ExecutionException e) {
      throw explain(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    }
  }

  private SetupException explain(ExecutionException failure) {
    String where = TerminalText.inert(servers);
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof SaslAuthenticationException) {
        return new SetupException(
            "The cluster at " + where + " refused the user name or password.",
            "Check sasl.jaas.config and sasl.mechanism in the file in WORKSHOP_CLIENT_CONFIG.");
      }
      if (cause instanceof SslAuthenticationException) {
        return new SetupException(
            "The certificate of " + where + " was not accepted: " + rootCause(cause).getMessage(),
            "Check the host name, and ssl.truststore.location in WORKSHOP_CLIENT_CONFIG's file.");
      }
      if (cause instanceof AuthorizationException) {
        return new SetupException(
            "The cluster at " + where + " does not allow this: " + cause.getMessage(),
            "Check WORKSHOP_PREFIX, or ask the cluster's owner for access.");
      }
      if (cause instanceof TimeoutException) {
        return new SetupException(
            "No Kafka broker at " + where + " answered in " + PATIENCE.toSeconds() + " seconds.",
            "Check the address and security.protocol, or start a cluster: ./workshop cluster up");
      }
    }
    return new SetupException(
        "The cluster refused: "
            + TerminalText.inert(String.valueOf(rootCause(failure).getMessage())),
        "See how it is with: ./workshop cluster ps");
  }

  /** Kafka quotes a JAAS line that it cannot parse, and that line holds the password. */
  private static String withoutSecrets(RuntimeException failure) {
    Throwable root = rootCause(failure);
    for (StackTraceElement frame : root.getStackTrace()) {
      if (frame.getClassName().contains("Jaas")) {
        return "sasl.jaas.config is missing or cannot be parsed.";
      }
    }
    return TerminalText.inert(root.getClass().getSimpleName() + ": " + root.getMessage());
  }

  private static Throwable rootCause(Throwable failure) {
    return failure.getCause() == null ? failure : rootCause(failure.getCause());
  }

  @Override
  public void close() {
    admin.close(Duration.ZERO);
  }
}
