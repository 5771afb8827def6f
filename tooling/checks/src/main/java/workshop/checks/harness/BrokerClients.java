package workshop.checks.harness;

import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;
import workshop.support.ClusterConnection;
import workshop.support.Settings;
import workshop.support.TopicSpec;

/** The harness's own clients of the broker. They are kept from one check to the next. */
public final class BrokerClients implements AutoCloseable {
  private final String servers;
  private final ClusterConnection connection;
  private final InetSocketAddress advertisedAddress;
  private final Producer<byte[], byte[]> producer;
  private final Map<IsolationLevel, Consumer<byte[], byte[]>> readers = new HashMap<>();

  private @Nullable Producer<byte[], byte[]> transactional;

  BrokerClients(String servers) {
    this.servers = servers;
    connection =
        ClusterConnection.open(Settings.from(Map.of("KAFKA_BOOTSTRAP_SERVERS", servers)::get));
    Node node = await(admin().describeCluster().nodes()).iterator().next();
    advertisedAddress = InetSocketAddress.createUnresolved(node.host(), node.port());
    producer = newProducer(Map.of());
  }

  public String servers() {
    return servers;
  }

  public Admin admin() {
    return connection.admin();
  }

  public <T> T await(Future<T> result) {
    return connection.await(result);
  }

  /** A further producer, such as a transactional one. The caller closes it. */
  public Producer<byte[], byte[]> newProducer(Map<String, Object> overrides) {
    Properties config = config();
    config.put("linger.ms", 1);
    config.put("max.block.ms", 10_000);
    config.put("request.timeout.ms", 10_000);
    config.put("delivery.timeout.ms", 15_000);
    config.putAll(overrides);
    return new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer());
  }

  void createIfMissing(TopicSpec topic) {
    connection.createIfMissing(topic);
  }

  Producer<byte[], byte[]> producer() {
    return producer;
  }

  Producer<byte[], byte[]> transactionalProducer() {
    if (transactional == null) {
      transactional = newProducer(Map.of("transactional.id", "harness"));
      transactional.initTransactions();
    }
    return transactional;
  }

  /** A consumer serves one thread at a time, and drills run on several. */
  synchronized <T> T reading(IsolationLevel isolation, Function<Consumer<byte[], byte[]>, T> use) {
    return use.apply(reader(isolation));
  }

  private Consumer<byte[], byte[]> reader(IsolationLevel isolation) {
    return readers.computeIfAbsent(
        isolation,
        level -> {
          Properties config = config();
          config.put("isolation.level", level.toString());
          config.put("fetch.max.wait.ms", 1);
          config.put("default.api.timeout.ms", 10_000);
          return new KafkaConsumer<>(
              config, new ByteArrayDeserializer(), new ByteArrayDeserializer());
        });
  }

  public InetSocketAddress advertisedAddress() {
    return advertisedAddress;
  }

  private Properties config() {
    Properties config = new Properties();
    config.put("bootstrap.servers", servers);
    config.put("retry.backoff.ms", 5);
    config.put("retry.backoff.max.ms", 20);
    config.put("enable.metrics.push", false);
    return config;
  }

  @Override
  public void close() {
    producer.close(Duration.ZERO);
    if (transactional != null) {
      transactional.close(Duration.ZERO);
    }
    readers.values().forEach(Consumer::close);
    connection.close();
  }
}
