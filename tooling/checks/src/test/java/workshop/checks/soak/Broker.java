package workshop.checks.soak;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import workshop.checks.SharedExaminer;
import workshop.cluster.Cluster;
import workshop.cluster.LocalCluster;
import workshop.support.TopicSpec;
import workshop.workspace.FreePorts;
import workshop.workspace.StateFiles;
import workshop.workspace.Workspace;

/** A broker that keeps its data through a crash, and the test's own clients of it. */
public final class Broker implements AutoCloseable {
  /** A port that looks free may belong to another of these brokers, which is restarting. */
  private static final Set<Integer> TAKEN_PORTS = ConcurrentHashMap.newKeySet();

  final Workspace workspace = SharedExaminer.scratchWorkspace();
  public final Admin admin;

  private final int firstPort =
      IntStream.generate(FreePorts::range).filter(TAKEN_PORTS::add).findFirst().orElseThrow();
  private final Cluster cluster = new LocalCluster(workspace, 1, firstPort);
  private final Map<String, KafkaConsumer<byte[], String>> readers = new HashMap<>();

  Broker() {
    cluster.up();
    admin = Admin.create(Map.of("bootstrap.servers", servers()));
  }

  public static <T> T resultOf(KafkaFuture<T> call) {
    return call.toCompletionStage().toCompletableFuture().join();
  }

  String servers() {
    return cluster.bootstrapServers();
  }

  /** A cluster uses at most six of its ten ports. */
  public int sparePort(int index) {
    return firstPort + 6 + index;
  }

  void crashAndRestart() {
    cluster.kill(cluster.brokers().get(0).name());
    cluster.up();
  }

  void create(TopicSpec topic) {
    var request = new NewTopic(topic.name(), topic.partitions(), (short) 1).configs(topic.config());
    resultOf(admin.createTopics(List.of(request)).all());
  }

  public void send(Stream<ProducerRecord<byte[], byte[]>> records) {
    Map<String, Object> config = Map.of("bootstrap.servers", servers());
    try (var producer =
        new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer())) {
      List<Future<RecordMetadata>> sends = records.map(producer::send).toList();
      producer.flush();
      sends.forEach(send -> assertThat(send).succeedsWithin(Duration.ZERO));
    }
  }

  /** All that was committed to this topic since the last call. */
  public List<ConsumerRecord<byte[], String>> newRecordsIn(String topic) {
    var reader = readers.computeIfAbsent(topic, first -> newReader());
    if (reader.assignment().isEmpty()) {
      // A topic that the program creates has no partitions until it has started.
      reader.assign(
          reader.partitionsFor(topic).stream()
              .map(each -> new TopicPartition(topic, each.partition()))
              .toList());
    }
    Map<TopicPartition, Long> ends = reader.endOffsets(reader.assignment());
    List<ConsumerRecord<byte[], String>> records = new ArrayList<>();
    long deadline = System.nanoTime() + Duration.ofMinutes(1).toNanos();
    while (ends.keySet().stream().anyMatch(each -> reader.position(each) < ends.get(each))) {
      assertThat(deadline - System.nanoTime()).as("time left to read %s", topic).isPositive();
      reader.poll(Duration.ofMillis(20)).forEach(records::add);
    }
    return records;
  }

  private KafkaConsumer<byte[], String> newReader() {
    Map<String, Object> config =
        Map.of(
            "bootstrap.servers",
            servers(),
            "isolation.level",
            "read_committed",
            "auto.offset.reset",
            "earliest",
            "fetch.max.wait.ms",
            10);
    return new KafkaConsumer<>(config, new ByteArrayDeserializer(), new StringDeserializer());
  }

  @Override
  public void close() {
    readers.values().forEach(reader -> reader.close(CloseOptions.timeout(Duration.ZERO)));
    admin.close(Duration.ZERO);
    cluster.down(true);
    StateFiles.delete(workspace.state());
  }
}
