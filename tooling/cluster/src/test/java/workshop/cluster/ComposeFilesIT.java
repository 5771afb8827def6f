package workshop.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListTopicsOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.common.utils.internals.AppInfoParser;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import workshop.cluster.ComposeService.Dependency;
import workshop.cluster.ComposeService.PublishedPort;
import workshop.support.NewTopics;
import workshop.workspace.Workspace;

/** Both Compose files, on real brokers but with no engine. It needs docker-compose and bash. */
@Tag("maintainers")
@Timeout(180)
class ComposeFilesIT {
  private static final int FIRST_PORT = 9092;
  private static final Duration TIME_LIMIT = Duration.ofSeconds(30);

  @TempDir Path folder;

  @BeforeAll
  static void makeBrokersStartFaster(@TempDir Path state) {
    PrivateBroker.rehearse(Workspace.current().withState(state));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void theServicesAreTheLocalClustersNodesAndListenOnLoopbackOnly(int brokers) throws Exception {
    Map<String, ComposeService> services = ComposeService.inFileFor(brokers);
    List<Node> layout = Node.layout(brokers, FIRST_PORT);

    assertThat(services).containsOnlyKeys(layout.stream().map(Node::name).toList());
    for (Node node : layout) {
      ComposeService service = services.get(node.name());
      assertThat(service.image()).isEqualTo("apache/kafka:" + AppInfoParser.getVersion());
      assertThat(service.logging().driver()).as("a driver that Podman has").isEqualTo("json-file");
      assertThat(service.logging().options()).containsKey("max-size");
      assertThat(service.environment())
          .containsAllEntriesOf(BrokerSettings.environment(Workspace.current(), brokers))
          .containsEntry("KAFKA_NODE_ID", Integer.toString(node.id()))
          .containsEntry("KAFKA_LOG_DIRS", service.volumes().get(0).target());
      assertThat(service.volumes()).allMatch(volume -> volume.type().equals("volume"));
      assertThat(service.ports().stream().map(PublishedPort::address))
          .isEqualTo(node.isBroker() ? List.of(node.address()) : List.of());
    }
  }

  @Test
  void theControllerStartsFirstAndAdvertisesNothing() throws Exception {
    Map<String, ComposeService> services = ComposeService.inFileFor(3);

    // The image's script refuses to start a controller that has this variable.
    assertThat(services.remove("controller").environment())
        .doesNotContainKey("KAFKA_ADVERTISED_LISTENERS");
    assertThat(services.values())
        .extracting(ComposeService::dependsOn)
        .containsOnly(Map.of("controller", new Dependency("service_healthy")));
  }

  @Test
  void oneBrokerServesAGroupAndKeepsItsPlaceAcrossARestart() throws Exception {
    try (ComposeStandIn compose = new ComposeStandIn(ComposeService.inFileFor(1), folder)) {
      compose.up();
      ComposeContainer broker = compose.container("broker");
      String servers = Node.addresses(compose.brokers());
      assertThat(ClusterId.at(compose.brokers().get(0).port())).isEqualTo(ClusterId.ofCompose(1));
      create(servers, new NewTopic("letters", 1, (short) 1));
      send(servers, "letters", "a");
      assertThat(readInGroup(servers, "letters")).containsExactly("a");
      send(servers, "letters", "b");

      broker.stop();
      assertThat(broker.isHealthy()).isFalse();
      compose.up();

      assertThat(broker.setupOutput()).contains("already formatted");
      assertThat(readInGroup(servers, "letters")).containsExactly("b");
      assertThatTheLogShowsWhatTheLabsLookFor(broker, servers);
    }
  }

  @Test
  void threeBrokersLoseNothingWhenOneIsKilledAndItComesBack() throws Exception {
    try (ComposeStandIn compose = new ComposeStandIn(ComposeService.inFileFor(3), folder)) {
      compose.up();
      String servers = Node.addresses(compose.brokers());
      assertThat(ClusterId.at(compose.brokers().get(0).port())).isEqualTo(ClusterId.ofCompose(3));
      try (Admin admin = Admin.create(Map.of("bootstrap.servers", servers))) {
        assertThat(admin.listTopics(new ListTopicsOptions().listInternal(true)).names().get())
            .as("made by the health checks, while all three brokers are up")
            .containsExactly("__consumer_offsets");
      }

      ComposeContainer victim = compose.container("broker-1");
      Failover.assertNothingIsLost(servers, victim::kill);
      assertThat(victim.isHealthy()).isFalse();

      victim.start();
      victim.awaitHealthy();
      assertThat(victim.setupOutput()).contains("already formatted");
      try (Readiness readiness = new Readiness(compose.brokers())) {
        readiness.await(true, () -> {});
      }
      assertThat(victim.logs()).contains("Kafka Server started");
      assertThat(compose.container("controller").logs()).contains("Kafka Server started");
    }
  }

  private static void assertThatTheLogShowsWhatTheLabsLookFor(
      ComposeContainer broker, String servers) throws Exception {
    Map<String, String> compacted =
        Map.of("cleanup.policy", "compact", "segment.ms", "1", "min.cleanable.dirty.ratio", "0");
    create(servers, new NewTopic("compacted", 1, (short) 1).configs(compacted));
    create(servers, new NewTopic("expiring", 1, (short) 1).configs(Map.of("retention.ms", "1")));
    send(servers, "expiring", "old");

    await()
        .atMost(TIME_LIMIT)
        .untilAsserted(() -> {
          // Only a further record closes a segment, so that the cleaner may take it.
          send(servers, "compacted", "newer");
          assertThat(broker.logs())
              .contains("Kafka Server started", "Stabilized group", "cleaned log compacted-0")
              .containsPattern("expiring-0.*Deleting segment.*retention");
        });
    assertThat(broker.logs()).doesNotContain("KafkaConfig values");
  }

  private static void create(String servers, NewTopic topic) throws Exception {
    try (Admin admin = Admin.create(Map.of("bootstrap.servers", servers))) {
      NewTopics.create(admin, topic).get();
    }
  }

  private static void send(String servers, String topic, String value) throws Exception {
    Map<String, Object> config = Map.of("bootstrap.servers", servers);
    try (var producer =
        new KafkaProducer<>(config, new StringSerializer(), new StringSerializer())) {
      producer.send(new ProducerRecord<>(topic, "key", value)).get();
    }
  }

  /** The group's next batch, which is committed as the consumer closes. */
  private static List<String> readInGroup(String servers, String topic) {
    Map<String, Object> config =
        Map.of(
            "bootstrap.servers", servers, "group.id", "readers", "auto.offset.reset", "earliest");
    List<String> values = new ArrayList<>();
    try (var consumer =
        new KafkaConsumer<>(config, new StringDeserializer(), new StringDeserializer())) {
      consumer.subscribe(List.of(topic));
      consumer.poll(TIME_LIMIT).forEach(record -> values.add(record.value()));
    }
    return values;
  }
}
