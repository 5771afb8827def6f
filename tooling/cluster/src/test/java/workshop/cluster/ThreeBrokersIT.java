package workshop.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import workshop.support.Settings;
import workshop.workspace.FreePorts;
import workshop.workspace.Workspace;

class ThreeBrokersIT {
  @TempDir static Path state;
  private static Clusters clusters;
  private static Cluster cluster;

  @BeforeAll
  static void start() {
    Workspace workspace = Workspace.current().withState(state);
    PrivateBroker.rehearse(workspace);
    clusters = new Clusters(workspace, FreePorts.range());
    cluster = clusters.up(3);
  }

  @BeforeEach
  void upKeepsTheSizeAndRestartsWhatIsDown() {
    assertThat(clusters.up().runningBrokers()).hasSize(3);
  }

  @AfterAll
  static void stop() {
    clusters.downLocal(true);
  }

  @ParameterizedTest
  @ValueSource(strings = {"broker-1", "broker-2", "broker-3"})
  void nothingIsLostWhenABrokerIsKilled(String broker) throws Exception {
    Failover.assertNothingIsLost(cluster.bootstrapServers(), () -> cluster.kill(broker));

    assertThat(cluster.runningBrokers()).hasSize(2).doesNotContain(cluster.node(broker));
  }

  @Test
  void nothingIsLostWhenABrokerIsStopped() throws Exception {
    Failover.assertNothingIsLost(cluster.bootstrapServers(), () -> cluster.stop("broker-2"));

    assertThat(cluster.dataFolder("broker-2").orElseThrow().resolve(".kafka_cleanshutdown"))
        .exists();
    cluster.start("broker-2");
    assertThat(cluster.runningBrokers()).hasSize(3);
  }

  @Test
  void upAfterDownBringsBackThreeBrokers() {
    assertThat(clusters.down()).isPresent();
    assertThat(clusters.find()).isEmpty();

    assertThat(clusters.up().runningBrokers()).hasSize(3);
  }

  @Test
  void aProgramIsGivenEveryBroker() {
    String port = Integer.toString(cluster.brokers().get(0).port());
    assertThat(Settings.from(Map.of("WORKSHOP_BROKER_PORT", port)::get).clientProperties())
        .containsEntry("bootstrap.servers", cluster.bootstrapServers());
  }

  @Test
  void wrongRequestsAreAnsweredWithTheRemedy() {
    assertThatThrownBy(() -> clusters.up(1)).hasMessageContainingAll("3 brokers", "cluster down");
    assertThatThrownBy(() -> clusters.up(2)).hasMessageContaining("1 or 3");
    assertThatThrownBy(() -> cluster.stop("broker")).hasMessageContaining("broker-1, broker-2");
    assertThat(cluster.runningBrokers()).hasSize(3);
  }
}
