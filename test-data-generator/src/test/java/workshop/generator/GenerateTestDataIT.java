package workshop.generator;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import workshop.cluster.Cluster;
import workshop.cluster.LocalCluster;
import workshop.cluster.PrivateBroker;
import workshop.support.NewTopics;
import workshop.workspace.FreePorts;
import workshop.workspace.Jvm;
import workshop.workspace.Workspace;

@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class GenerateTestDataIT {
  @TempDir static Path state;
  private static PrivateBroker broker;
  private static KafkaConsumer<byte[], byte[]> consumer;

  @TempDir Path folder;
  private Process generator;

  @BeforeAll
  static void startBroker() {
    broker = PrivateBroker.start(Workspace.current().withState(state));
    consumer =
        new KafkaConsumer<>(
            Map.of("bootstrap.servers", broker.bootstrapServers()),
            new ByteArrayDeserializer(),
            new ByteArrayDeserializer());
  }

  @AfterAll
  static void stopBroker() {
    broker.close();
    consumer.close(CloseOptions.timeout(Duration.ZERO));
  }

  @AfterEach
  void stopGenerator() {
    generator.destroyForcibly().onExit().join();
  }

  @Test
  void createsTheTopicAndWritesTheSeedsRecords() throws Exception {
    start("users-api-data --count 300 --seed 7");

    assertThat(status()).isZero();
    String topic = "ann.kafka-exercise-user-data-topic";
    assertThat(output())
        .contains("Created the topic " + topic, "300 records acknowledged")
        .doesNotContain("\r\u001b");
    assertThat(partitions(topic)).hasSize(3);
    assertThat(read(topic))
        .containsExactlyInAnyOrderElementsOf(
            ScenarioTest.records(Scenario.named("users-api-data"), 7, 300).stream()
                .map(record -> text(record.key(), record.value()))
                .toList());
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "A process cannot be signalled there")
  void whenStoppedItReportsWhatIsInTheTopic() throws Exception {
    start("deserialization --topic stopped --rate 500");
    awaitRecordsIn("ann.stopped");

    generator.toHandle().destroy();

    assertThat(status()).isEqualTo(143);
    assertThat(output())
        .contains("\n" + Progress.records(size("ann.stopped")) + " acknowledged in");
  }

  @Test
  void refusedRecordsAreNotCounted() throws Exception {
    try (Admin admin = Admin.create(Map.of("bootstrap.servers", broker.bootstrapServers()))) {
      var tiny = new NewTopic("ann.tiny", 1, (short) 1).configs(Map.of("max.message.bytes", "70"));
      NewTopics.create(admin, tiny).get();
    }
    start("deserialization --topic tiny --count 1");

    assertThat(status()).isEqualTo(2);
    assertThat(output()).contains("0 records acknowledged", "refused").doesNotContain("Created");
  }

  @Test
  void namesAPartitionWhoseBrokerIsDown() throws Exception {
    Cluster cluster = new LocalCluster(Workspace.current().withState(folder), 3, FreePorts.range());
    cluster.up();
    try (Admin admin = Admin.create(Map.of("bootstrap.servers", cluster.bootstrapServers()))) {
      NewTopics.create(admin, new NewTopic("ann.unreplicated", 3, (short) 1)).get();
      cluster.stop("broker-2");
      start("deserialization --topic unreplicated --count 100", cluster.bootstrapServers());

      assertThat(status()).isEqualTo(2);
      assertThat(output())
          .contains("has no leader", "cluster's owner")
          .doesNotContain("./workshop");
    } finally {
      cluster.down(true);
    }
  }

  @Test
  @Order(Integer.MAX_VALUE)
  void givesUpWhenTheClusterGoesAway() throws Exception {
    start("retention-policy-delete-publisher --rate 100");
    awaitRecordsIn("ann.expiring-topic");

    broker.close();

    assertThat(status()).isEqualTo(2);
    assertThat(output()).contains("./workshop cluster up").doesNotContain("\tat ", "ERROR");
  }

  private void start(String arguments) throws IOException {
    start(arguments, broker.bootstrapServers());
  }

  private void start(String arguments, String servers) throws IOException {
    ProcessBuilder command =
        new Jvm(Workspace.current(), "workshop-generator")
            .quickStart()
            .running(GenerateTestData.class.getName(), List.of(arguments.split(" ")));
    command.environment().keySet().removeIf(name -> name.startsWith("WORKSHOP_"));
    command.environment().put("KAFKA_BOOTSTRAP_SERVERS", servers);
    // So the shared broker counts as the workshop's own cluster, and any other does not.
    command.environment().put("WORKSHOP_BROKER_PORT", Integer.toString(broker.port()));
    command.environment().put("WORKSHOP_PREFIX", "ann.");
    generator =
        command.redirectErrorStream(true).redirectOutput(folder.resolve("out").toFile()).start();
  }

  private int status() throws InterruptedException {
    assertThat(generator.waitFor(30, SECONDS)).as("exited").isTrue();
    return generator.exitValue();
  }

  private String output() throws IOException {
    return Files.readString(folder.resolve("out"));
  }

  private static void awaitRecordsIn(String topic) {
    await().pollInSameThread().atMost(30, SECONDS).until(() -> size(topic) > 0);
  }

  private static List<TopicPartition> partitions(String topic) {
    return consumer.partitionsFor(topic).stream()
        .map(partition -> new TopicPartition(topic, partition.partition()))
        .toList();
  }

  private static long size(String topic) {
    return consumer.endOffsets(partitions(topic)).values().stream().mapToLong(end -> end).sum();
  }

  private static List<String> read(String topic) {
    long size = size(topic);
    consumer.assign(partitions(topic));
    consumer.seekToBeginning(consumer.assignment());
    List<String> records = new ArrayList<>();
    await()
        .pollInSameThread()
        .until(() -> {
          consumer.poll(Duration.ofMillis(100)).forEach(r -> records.add(text(r.key(), r.value())));
          return records.size() == size;
        });
    consumer.unsubscribe();
    return records;
  }

  private static String text(byte[] key, byte[] value) {
    return Arrays.toString(key) + Arrays.toString(value);
  }
}
