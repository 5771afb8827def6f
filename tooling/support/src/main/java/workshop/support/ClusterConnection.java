package workshop.support;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.clients.admin.FeatureMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartitionInfo;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.errors.TopicExistsException;

/** An admin client that gives up within seconds, and says why as a {@link SetupException}. */
public final class ClusterConnection implements AutoCloseable {
  private static final Duration TIME_LIMIT = Duration.ofSeconds(6);
  private static final int MAX_REPLICAS = 3;

  private final Admin admin;
  private final Troubleshooter troubleshooter;

  private ClusterConnection(Admin admin, Troubleshooter troubleshooter) {
    this.admin = admin;
    this.troubleshooter = troubleshooter;
  }

  public static ClusterConnection open(Settings settings) {
    Properties config = settings.clientProperties();
    String servers = config.getProperty(AdminClientConfig.BOOTSTRAP_SERVERS_CONFIG);
    boolean chosen = settings.chosenServers().isPresent();
    if (!chosen && !servers.contains(",")) {
      requireBrokerAt(Integer.parseInt(servers.substring(servers.indexOf(':') + 1)), settings);
    }
    Troubleshooter troubleshooter = new Troubleshooter(settings, config);
    config.put(AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, (int) TIME_LIMIT.toMillis());
    config.put(AdminClientConfig.REQUEST_TIMEOUT_MS_CONFIG, (int) TIME_LIMIT.toMillis());
    // A new topic's leaders are ready within milliseconds.
    config.putIfAbsent(AdminClientConfig.RETRY_BACKOFF_MS_CONFIG, 10);
    try {
      if (chosen) {
        troubleshooter.refusePlaintextToTls();
        troubleshooter.refuseLockedTruststore();
      }
      return new ClusterConnection(Admin.create(config), troubleshooter);
    } catch (KafkaException | IllegalArgumentException e) {
      throw troubleshooter.explainSettings(e);
    }
  }

  /** Throws, naming the fix, unless a Kafka broker answers on this loopback port. */
  public static void requireBrokerAt(int port, Settings settings) {
    Port found = Port.probe(port);
    if (found == Port.FREE) {
      throw new SetupException(
          "No Kafka broker answers at " + Port.LOOPBACK + ":" + port + ".",
          settings.remedy("Start one with: ./workshop cluster up"));
    }
    if (found != Port.KAFKA) {
      throw new SetupException(
          "What listens on port " + port + " does not answer as a Kafka broker.",
          settings.remedy(
              "Unless it is a broker that is still starting, stop it or set WORKSHOP_BROKER_PORT to a free port; then: ./workshop cluster up"));
    }
  }

  /** The cause that is named when a call runs out of time. */
  public static String noAnswerFrom(String servers) {
    return "No Kafka broker at " + servers + " answered in " + TIME_LIMIT.toSeconds() + " seconds.";
  }

  public Admin admin() {
    return admin;
  }

  public void requireTopics(List<String> topics) {
    Set<String> existing = await(admin.listTopics().names());
    for (String topic : topics) {
      if (!existing.contains(topic)) {
        requireAccess(topic);
        throw new SetupException(
            "The topic " + topic + " does not exist.",
            "Create it with: ./kafka-exec.sh \"kafka-topics --create --topic " + topic + "\"");
      }
    }
  }

  /** A cluster leaves a topic that is not ours out of its list, but says so when asked for it. */
  private void requireAccess(String topic) {
    var described = admin.describeTopics(List.of(topic)).allTopicNames().toCompletionStage();
    await(
        described
            .handle((found, failure) -> {
              if (Troubleshooter.isCausedBy(failure, AuthorizationException.class)) {
                throw new TopicAuthorizationException(Set.of(topic));
              }
              return topic;
            })
            .toCompletableFuture());
  }

  public List<TopicPartitionInfo> partitionsOf(String topic) {
    var described = await(admin.describeTopics(List.of(topic)).allTopicNames());
    return described.values().iterator().next().partitions();
  }

  /** Throws unless the cluster has enabled this feature. */
  public void requireFeature(Feature feature, String program) {
    feature
        .lackIn(features(), program)
        .ifPresent(lack -> {
          throw lack;
        });
  }

  public FeatureMetadata features() {
    return await(admin.describeFeatures().featureMetadata());
  }

  /** As {@link #create}, and prints what the cluster made it change. True if it was missing. */
  public boolean createIfMissing(TopicSpec topic) {
    Optional<AllowedTopic> created = create(topic);
    created.ifPresent(allowed -> allowed.changes().forEach(System.err::println));
    return created.isPresent();
  }

  /**
   * Creates a topic with a replica on each broker, up to three, or as near to that as {@link
   * TopicPolicy} can come. Empty if it exists. The caller must show the changes.
   */
  public Optional<AllowedTopic> create(TopicSpec topic) {
    if (await(admin.listTopics().names()).contains(topic.name())) {
      return Optional.empty();
    }
    AllowedTopic allowed =
        new TopicPolicy(this).nearestTo(topic, Math.min(MAX_REPLICAS, countBrokers()));
    return await(
        NewTopics.create(admin, allowed.spec().request(allowed.replicas()))
            .handle((done, failure) -> {
              if (failure == null
                  || Troubleshooter.isCausedBy(failure, TopicExistsException.class)) {
                return Optional.of(allowed).filter(_ -> failure == null);
              }
              throw new KafkaException(failure);
            }));
  }

  /** Stopped ones too, or a topic made during an outage would stay short of replicas. */
  private int countBrokers() {
    var all = admin.describeCluster(new DescribeClusterOptions().includeFencedBrokers(true));
    return await(
            all.nodes()
                .toCompletionStage()
                // Before Kafka 4, a cluster can name only the brokers that run.
                .exceptionallyCompose(tooOld -> admin.describeCluster().nodes().toCompletionStage())
                .toCompletableFuture())
        .size();
  }

  /** The result of an admin call. A failure becomes a {@link SetupException}. */
  public <T> T await(Future<T> result) {
    try {
      return result.get();
    } catch (ExecutionException e) {
      throw troubleshooter.explainCall(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    }
  }

  @Override
  public void close() {
    admin.close(Duration.ZERO);
  }
}
