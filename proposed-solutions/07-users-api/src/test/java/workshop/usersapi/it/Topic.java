package workshop.usersapi.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static workshop.usersapi.it.Instance.eventually;

import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import workshop.cluster.PrivateBroker;
import workshop.support.ClusterConnection;
import workshop.support.NewTopics;
import workshop.support.Settings;
import workshop.support.TopicSpec;
import workshop.workspace.Workspace;

/** A topic of a test's own, as the other clients of the cluster see and change it. */
final class Topic implements AutoCloseable {
  private static PrivateBroker sharedBroker;

  private final String name = "users-" + UUID.randomUUID();
  private final ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, name);
  private final List<Producer<byte[], byte[]>> producers = new ArrayList<>();
  private final String servers;
  private final Admin admin;
  private final Producer<byte[], byte[]> producer;

  Topic(String servers) {
    this.servers = servers;
    admin = Admin.create(Map.of("bootstrap.servers", servers));
    producer = producer(Map.of("batch.size", 1 << 18));
  }

  /** A name that no topic has yet, on the broker that these tests share. */
  static synchronized Topic missing() {
    if (sharedBroker == null) {
      Workspace current = Workspace.current();
      Workspace workspace = current.withState(current.build().resolve("checks-state"));
      sharedBroker = PrivateBroker.start(workspace, Map.of("log.cleaner.backoff.ms", "100"));
      Runtime.getRuntime().addShutdownHook(new Thread(sharedBroker::close));
    }
    return new Topic(sharedBroker.bootstrapServers());
  }

  static Topic compacted(int partitions) throws Exception {
    return missing().create(partitions, "compact");
  }

  Topic create(int partitions, String policy) throws Exception {
    var topic = new NewTopic(name, partitions, (short) 1).configs(Map.of("cleanup.policy", policy));
    NewTopics.create(admin, topic).get();
    return this;
  }

  /** As the run command creates it: with a replica on each broker. */
  Topic createReplicated() {
    Settings settings = Settings.from(Map.of("KAFKA_BOOTSTRAP_SERVERS", servers)::get);
    try (var cluster = ClusterConnection.open(settings)) {
      cluster.createIfMissing(new TopicSpec(name, 3, Map.of("cleanup.policy", "compact")));
    }
    return this;
  }

  void growTo(int partitions) throws Exception {
    admin.createPartitions(Map.of(name, NewPartitions.increaseTo(partitions))).all().get();
    eventually().until(() -> partitions().size() == partitions);
    NewTopics.led(admin, name, partitions).get();
  }

  void delete() throws Exception {
    admin.deleteTopics(List.of(name)).all().get();
  }

  void set(String setting, String value) throws Exception {
    var change = new AlterConfigOp(new ConfigEntry(setting, value), AlterConfigOp.OpType.SET);
    admin.incrementalAlterConfigs(Map.of(resource, List.of(change))).all().get();
  }

  Config config() throws Exception {
    return admin.describeConfigs(List.of(resource)).all().get().get(resource);
  }

  TopicDescription describe() throws Exception {
    return admin.describeTopics(List.of(name)).allTopicNames().get().get(name);
  }

  /** A null partition is left to the partitioner. */
  ProducerRecord<byte[], byte[]> record(Integer partition, long id, String value) {
    return record(partition, ByteBuffer.allocate(Long.BYTES).putLong(id).array(), value);
  }

  ProducerRecord<byte[], byte[]> record(Integer partition, byte[] key, String value) {
    return new ProducerRecord<>(name, partition, key, value == null ? null : value.getBytes(UTF_8));
  }

  void send(int partition, long id, String value) throws Exception {
    send(record(partition, id, value));
  }

  void send(ProducerRecord<byte[], byte[]> record) throws Exception {
    producer.send(record).get();
  }

  /** Begins a transaction that holds one user in each partition, from this id up. */
  Producer<byte[], byte[]> openTransaction(long firstId, String firstName) throws Exception {
    var transaction = producer(Map.of("transactional.id", name, "retry.backoff.ms", 10));
    transaction.initTransactions();
    transaction.beginTransaction();
    for (TopicPartition each : partitions()) {
      long id = firstId + each.partition();
      transaction.send(record(each.partition(), id, Json.user(id, firstName))).get();
    }
    return transaction;
  }

  Producer<byte[], byte[]> producer() {
    return producer;
  }

  /** Every value that the log holds now, with null for a tombstone. */
  List<String> values() throws Exception {
    Map<String, Object> config = Map.of("bootstrap.servers", servers, "fetch.max.wait.ms", 10);
    try (var consumer =
        new KafkaConsumer<>(config, new ByteArrayDeserializer(), new StringDeserializer())) {
      List<TopicPartition> partitions = partitions();
      consumer.assign(partitions);
      consumer.seekToBeginning(partitions);
      Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
      List<String> values = new ArrayList<>();
      while (partitions.stream().anyMatch(each -> consumer.position(each) < ends.get(each))) {
        consumer.poll(Duration.ofMillis(20)).forEach(record -> values.add(record.value()));
      }
      return values;
    }
  }

  InetSocketAddress broker() {
    URI address = URI.create("kafka://" + servers);
    return InetSocketAddress.createUnresolved(address.getHost(), address.getPort());
  }

  ProcessBuilder aimedAt(ProcessBuilder program) {
    program.environment().keySet().removeIf(variable -> variable.startsWith("WORKSHOP_"));
    program.environment().put("KAFKA_BOOTSTRAP_SERVERS", servers);
    program.environment().put("WORKSHOP_TOPIC", name);
    return program;
  }

  private List<TopicPartition> partitions() throws Exception {
    return IntStream.range(0, describe().partitions().size())
        .mapToObj(partition -> new TopicPartition(name, partition))
        .toList();
  }

  private Producer<byte[], byte[]> producer(Map<String, Object> settings) {
    Map<String, Object> config = new HashMap<>(settings);
    config.put("bootstrap.servers", servers);
    // A send that cannot succeed says why, before the test's own time is up.
    config.put("delivery.timeout.ms", 45_000);
    var made = new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer());
    producers.add(made);
    return made;
  }

  @Override
  public void close() {
    producers.forEach(each -> each.close(Duration.ZERO));
    admin.close(Duration.ZERO);
  }
}
