package workshop.cluster;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.errors.TopicDeletionDisabledException;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import workshop.support.NewTopics;
import workshop.workspace.FreePorts;
import workshop.workspace.Workspace;

@DisabledOnOs(value = OS.WINDOWS, disabledReason = "The broker to compare with would crash there.")
class WindowsSettingsIT {
  private static final List<String> POLICIES = List.of("compact", "delete");

  @Test
  void noSegmentIsTouchedWhileAnotherBrokerCleansAndDeletes(@TempDir Path state) throws Exception {
    Workspace workspace = Workspace.current();
    Cluster windows =
        new LocalCluster(workspace.withState(state.resolve("w")), 1, FreePorts.range());
    Cluster usual = new LocalCluster(workspace.withState(state.resolve("u")), 1, FreePorts.range());
    try {
      System.setProperty("WORKSHOP_AS_ON_WINDOWS", "true");
      assertThat(BrokerSettings.environment(workspace, 1))
          .as("the settings for a container")
          .doesNotContainKey("KAFKA_DELETE_TOPIC_ENABLE");
      windows.up();
      System.clearProperty("WORKSHOP_AS_ON_WINDOWS");
      fill(windows);
      assertThat(segment(windows, "delete", 0).getParent().toFile().listFiles())
          .as("NTFS would allocate each file whole")
          .allMatch(file -> file.length() <= 1 << 19);
      List<Object> before = firstSegments(windows);

      // Started later, so the first broker has had longer to do the same.
      usual.up();
      fill(usual);
      Callable<Boolean> bothRemoved =
          () -> POLICIES.stream().allMatch(topic -> Files.notExists(segment(usual, topic, 1)));
      await().atMost(Duration.ofSeconds(60)).until(bothRemoved);

      try (Admin admin = Admin.create(Map.of("bootstrap.servers", windows.bootstrapServers()))) {
        assertThatThrownBy(() -> admin.deleteTopics(POLICIES).all().get())
            .hasCauseInstanceOf(TopicDeletionDisabledException.class);
      }
      assertThat(firstSegments(windows)).isEqualTo(before);
    } finally {
      System.clearProperty("WORKSHOP_AS_ON_WINDOWS");
      windows.down(true);
      usual.down(true);
    }
  }

  @Test
  void dataWithLargerIndexesStillOpens(@TempDir Path state) throws Exception {
    Cluster cluster = new LocalCluster(Workspace.current().withState(state), 1, FreePorts.range());
    int batches = 70_000;
    try (Admin admin = Admin.create(Map.of("bootstrap.servers", cluster.bootstrapServers()))) {
      cluster.up();
      // An entry for each batch, as a segment of 300 MB would have.
      var settings = Map.of("index.interval.bytes", "1");
      NewTopics.create(admin, new NewTopic("old", 1, (short) 1).configs(settings)).get();
      cluster.kill("broker");
      try (FileChannel log = FileChannel.open(segment(cluster, "old", 0), APPEND)) {
        for (int offset = 0; offset < batches; offset++) {
          var record = new SimpleRecord(System.currentTimeMillis(), new byte[1]);
          log.write(MemoryRecords.withRecords(offset, Compression.NONE, 0, record).buffer());
        }
      }

      System.setProperty("WORKSHOP_AS_ON_WINDOWS", "true");
      cluster.up();
      var partition = new TopicPartition("old", 0);
      var end = admin.listOffsets(Map.of(partition, OffsetSpec.latest()));
      assertThat(end.partitionResult(partition).get().offset()).isEqualTo(batches);
    } finally {
      System.clearProperty("WORKSHOP_AS_ON_WINDOWS");
      cluster.down(true);
    }
  }

  /** Records of one key, so far apart in time that each has a segment of its own. */
  private static void fill(Cluster cluster) throws Exception {
    Map<String, Object> config = Map.of("bootstrap.servers", cluster.bootstrapServers());
    try (Admin admin = Admin.create(config);
        var producer =
            new KafkaProducer<>(config, new StringSerializer(), new StringSerializer())) {
      for (String policy : POLICIES) {
        var settings = Map.of("cleanup.policy", policy, "segment.ms", "1", "retention.ms", "1");
        NewTopics.create(admin, new NewTopic(policy, 1, (short) 1).configs(settings)).get();
        for (long time = 1; time <= 4; time++) {
          producer.send(new ProducerRecord<>(policy, 0, time * 1000, "key", "value")).get();
        }
      }
    }
  }

  /** What identifies each file, which differs if it is replaced under the same name. */
  private static List<Object> firstSegments(Cluster cluster) throws IOException {
    return List.of(
        Files.getAttribute(segment(cluster, "compact", 0), "fileKey"),
        Files.getAttribute(segment(cluster, "compact", 1), "fileKey"),
        Files.getAttribute(segment(cluster, "delete", 0), "fileKey"));
  }

  private static Path segment(Cluster cluster, String topic, int offset) {
    return cluster
        .dataFolder("broker")
        .orElseThrow()
        .resolve("%s-0/%020d.log".formatted(topic, offset));
  }
}
