package workshop.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import workshop.cluster.Cluster;
import workshop.cluster.Clusters;
import workshop.support.NewTopics;
import workshop.support.Settings;
import workshop.workspace.ClassArchive;
import workshop.workspace.FreePorts;
import workshop.workspace.Jvm;
import workshop.workspace.Workspace;

/** A real cluster, with its dashboards and clients. Closing it closes all that it started. */
final class WatchedCluster {
  private final List<AutoCloseable> started = new ArrayList<>();
  private final Workspace workspace;
  private final int brokerPort = FreePorts.range();
  Cluster cluster;
  Admin admin;
  KafkaProducer<byte[], byte[]> producer;

  WatchedCluster(Path folder) {
    workspace = Workspace.current().withState(folder.resolve(".workshop"));
  }

  void start(int brokers) {
    Clusters clusters = new Clusters(workspace, brokerPort);
    started.add(() -> clusters.downLocal(true));
    cluster = clusters.up(brokers);
    admin = started(Admin.create(config(Map.of())));
    producer = producer(Map.of());
  }

  Dashboard dashboard(Map<String, String> variables) {
    Map<String, String> all = new HashMap<>(variables);
    all.put("WORKSHOP_BROKER_PORT", Integer.toString(brokerPort));
    List<Dashboard.Exercise> progress =
        IntStream.rangeClosed(1, 23)
            .mapToObj(n -> new Dashboard.Exercise("exercise " + n, n <= 3))
            .toList();
    return started(new Dashboard(workspace, Settings.from(all::get), 0, () -> progress));
  }

  void create(String topic, int partitions, Map<String, String> config) throws Exception {
    short replicas = (short) cluster.brokers().size();
    NewTopics.create(admin, new NewTopic(topic, partitions, replicas).configs(config)).get();
  }

  /** Commits these offsets for partitions 0, 1 and so on, in a group that has no members. */
  void commit(String group, String topic, long... offsets) throws Exception {
    Map<TopicPartition, OffsetAndMetadata> all = new HashMap<>();
    for (int partition = 0; partition < offsets.length; partition++) {
      all.put(new TopicPartition(topic, partition), new OffsetAndMetadata(offsets[partition]));
    }
    admin.alterConsumerGroupOffsets(group, all).all().get();
  }

  KafkaProducer<byte[], byte[]> producer(Map<String, Object> more) {
    var producer =
        new KafkaProducer<>(config(more), new ByteArraySerializer(), new ByteArraySerializer());
    started.add(() -> producer.close(Duration.ZERO));
    return producer;
  }

  KafkaConsumer<byte[], byte[]> consumer(Map<String, Object> more) {
    return new KafkaConsumer<>(
        config(more), new ByteArrayDeserializer(), new ByteArrayDeserializer());
  }

  /** A consumer that polls on its own thread, until it is closed. */
  AutoCloseable member(String client, String group, String topic, Map<String, Object> more) {
    Map<String, Object> settings = new HashMap<>();
    settings.putAll(Map.of("group.id", group, "client.id", client, "group.protocol", "consumer"));
    settings.putAll(Map.of("auto.offset.reset", "earliest", "auto.commit.interval.ms", 100));
    settings.putAll(more);
    AtomicBoolean stop = new AtomicBoolean();
    Thread thread =
        Thread.ofPlatform()
            .start(() -> {
              var consumer = consumer(settings);
              consumer.subscribe(List.of(topic));
              while (!stop.get()) {
                consumer.poll(Duration.ofMillis(100));
              }
              consumer.close(CloseOptions.timeout(Duration.ofSeconds(2)));
            });
    return started(() -> {
      stop.set(true);
      thread.join();
    });
  }

  /** What one of Kafka's own tools prints. */
  String tool(String command) throws IOException, InterruptedException {
    return tool(command, "");
  }

  /** For a tool whose subcommand must follow the cluster's address. */
  String tool(String command, String subcommand) throws IOException, InterruptedException {
    Process tool =
        Jvm.asLaunched(workspace, ClassArchive.TOOLS)
            .quickStart()
            .running(
                "workshop.distribution.KafkaExec",
                List.of(
                    command
                        + " --bootstrap-server "
                        + cluster.bootstrapServers()
                        + " "
                        + subcommand))
            .redirectErrorStream(true)
            .start();
    String output = String.join("\n", tool.inputReader().lines().toList());
    assertThat(tool.waitFor()).as(output).isZero();
    return output;
  }

  Map<String, Object> config(Map<String, Object> more) {
    Map<String, Object> config = new HashMap<>(more);
    config.put("bootstrap.servers", cluster.bootstrapServers());
    return config;
  }

  <T extends AutoCloseable> T started(T thing) {
    started.add(thing);
    return thing;
  }

  static byte[] key(long number) {
    return ByteBuffer.allocate(Long.BYTES).putLong(number).array();
  }

  void close() throws Exception {
    for (AutoCloseable thing : started.reversed()) {
      thing.close();
    }
  }
}
