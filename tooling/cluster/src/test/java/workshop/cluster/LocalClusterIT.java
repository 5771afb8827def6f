package workshop.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import workshop.support.NewTopics;
import workshop.support.Port;
import workshop.support.Settings;
import workshop.support.SetupException;
import workshop.workspace.FreePorts;
import workshop.workspace.StateFiles;
import workshop.workspace.Workspace;

class LocalClusterIT {
  @TempDir Path temporary;
  private final int port = FreePorts.range();
  private Workspace workspace;
  private LocalCluster cluster;
  private Path data;

  @BeforeEach
  void createCluster() {
    workspace = Workspace.current().withState(temporary.resolve("my work, too"));
    PrivateBroker.rehearse(workspace);
    cluster = new LocalCluster(workspace, 1, port);
    data = cluster.dataFolder("broker").orElseThrow();
  }

  @AfterEach
  void removeCluster() {
    cluster.down(true);
  }

  @Test
  void anotherClusterOnTheNextPortIsNotTakenForPartOfThisOne() {
    Cluster other = new LocalCluster(workspace.withState(temporary.resolve("other")), 1, port + 1);
    try {
      cluster.up();
      other.up();

      assertThat(Settings.from(Map.of("WORKSHOP_BROKER_PORT", "" + port)::get).clientProperties())
          .containsEntry("bootstrap.servers", cluster.bootstrapServers());
    } finally {
      other.down(true);
    }
  }

  @Test
  void upFinishesAStopThatWasOnlyHalfAskedFor() {
    cluster.up();
    List<Cluster.Status> before = cluster.ps();
    StateFiles.delete(data.resolveSibling("keep-running").toFile().listFiles()[0].toPath());

    cluster.up();

    assertThat(cluster.ps()).isNotEqualTo(before).allMatch(Cluster.Status::running);
  }

  @Test
  void upMendsAHalfFormattedFolderAndIsSafeToRepeat() throws Exception {
    Files.createDirectories(data);
    Files.writeString(data.resolve("meta.properties"), "version=1\nnode.i");

    CompletableFuture<Void> second =
        CompletableFuture.runAsync(cluster::up, task -> new Thread(task).start());
    cluster.up();
    List<Cluster.Status> first = cluster.ps();
    second.get();
    cluster.up();

    assertThat(cluster.ps()).isEqualTo(first).allMatch(Cluster.Status::running);
    try (Admin admin = admin()) {
      assertThat(admin.listTopics().names().get()).isEmpty();
      assertThat(admin.listGroups().all().get()).isEmpty();
    }

    var otherCheckout = new Clusters(workspace.withState(temporary.resolve("other")), port);
    assertThatThrownBy(otherCheckout::up).hasMessageContaining("another copy of this workshop");
    assertThat(otherCheckout.find()).isEmpty();
    otherCheckout.downLocal(true);
    assertThat(cluster.ps()).isEqualTo(first);
  }

  @Test
  void dataOutlivesDownButNotDownWithVolumes() throws Exception {
    cluster.up();
    try (Admin admin = admin()) {
      NewTopics.create(admin, new NewTopic("kept", 1, (short) 1)).get();
    }
    assertThat(offsetOfNewRecord()).isZero();

    cluster.down(false);
    assertThat(new Clusters(workspace, port).find()).isEmpty();
    cluster.up();
    assertThat(offsetOfNewRecord()).isOne();

    cluster.kill("broker");
    Path stray = Files.createDirectory(data.resolve("kept-0, a copy"));
    assertThatThrownBy(cluster::up)
        .hasMessageContaining("Move " + stray.toRealPath() + " elsewhere")
        .hasMessageNotContaining("--volumes");
    Files.move(stray, temporary.resolve("moved"));
    cluster.up();
    assertThat(offsetOfNewRecord()).isEqualTo(2);

    cluster.kill("broker");
    Files.writeString(data.resolve("meta.properties"), "version=1\nnode.id=7\ncluster.id=x");
    assertThatThrownBy(cluster::up)
        .isInstanceOf(SetupException.class)
        .hasMessageContainingAll("broker did not start", "Stored node id 7", "one-broker elsewhere")
        .hasMessageNotContaining("--volumes");
    assertThat(data.resolve("kept-0")).exists();

    cluster.down(true);
    cluster.up();
    try (Admin admin = admin()) {
      assertThat(admin.listTopics().names().get()).isEmpty();
    }
  }

  @Test
  void aStalePidFileNeverGetsAnotherProcessSignalled() throws Exception {
    try (PrivateBroker bystander = PrivateBroker.start(workspace)) {
      Path home = workspace.state().resolve("private-brokers");
      Path pid = home.toFile().listFiles()[0].toPath().resolve("pid");
      Files.createDirectories(data);
      Files.copy(pid, data.resolveSibling("pid"));
      Files.createFile(data.resolveSibling("lock"));

      assertThat(cluster.runningBrokers()).isEmpty();
      cluster.stop("broker");
      cluster.kill("broker");
      cluster.down(true);

      assertThat(ClusterId.at(bystander.port())).isNotEmpty();
      assertThat(bystander.isRunning()).isTrue();
    }
  }

  @Test
  void aTakenPortIsNamed() throws Exception {
    for (int taken : List.of(port, Node.controllerPort(port))) {
      try (var other = new ServerSocket(taken, 5, Port.LOOPBACK_ADDRESS)) {
        assertThatThrownBy(cluster::up)
            .isInstanceOf(SetupException.class)
            .hasMessageContainingAll(
                "Port " + other.getLocalPort(), "another program", "WORKSHOP_BROKER_PORT");
      }
    }
    assertThat(cluster.runningBrokers()).isEmpty();
  }

  private Admin admin() {
    return Admin.create(Map.of("bootstrap.servers", cluster.bootstrapServers()));
  }

  private long offsetOfNewRecord() throws Exception {
    Map<String, Object> config = Map.of("bootstrap.servers", cluster.bootstrapServers());
    try (var producer =
        new KafkaProducer<>(config, new StringSerializer(), new StringSerializer())) {
      return producer.send(new ProducerRecord<>("kept", "value")).get().offset();
    }
  }
}
