package workshop.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import workshop.cluster.Cluster;
import workshop.cluster.Clusters;
import workshop.support.ClusterConnection;
import workshop.support.Settings;
import workshop.support.TopicSpec;

/** A lab on the attendee's cluster, and what is left when it is cut short. */
@Tag("maintainers")
class LabCommandIT {
  private static final String PAGE =
      """
      <!-- cluster: %s -->
      <!-- owns: mine readers -->
      ```console
      $ ./kafka-exec.sh "kafka-topics --create --topic mine"
      ```
      <!-- terminal: a -->
      ```console
      $ ./kafka-exec.sh "kafka-console-consumer --topic mine --group readers"
      ...KIP-848...
      ```
      ```console
      $ ./workshop cluster %s
      $ ./workshop cluster logs --follow %s
      ```
      """;

  @TempDir Path folder;

  @Test
  void anUnknownNameListsTheLabs() {
    Checkout.assertRefusal(new Checkout(folder).run("lab", "nothing"), "compaction, compression");
  }

  @Test
  void killingALabRestoresThreeBrokersAndSparesATopicOfTheSameName() throws IOException {
    try (Checkout checkout = new Checkout(folder)) {
      Cluster cluster = new Clusters(checkout.workspace, checkout.port).up(3);
      try (ClusterConnection kafka =
          ClusterConnection.open(
              Settings.from(Map.of("KAFKA_BOOTSTRAP_SERVERS", cluster.bootstrapServers())::get))) {
        kafka.createIfMissing(new TopicSpec("ada-mine", 1, Map.of()));

        assertThat(playAndKill(checkout, PAGE.formatted("3", "kill broker-1", "broker-2")))
            .contains("Created topic ada-mine-2.");

        await()
            .atMost(Duration.ofSeconds(60))
            .until(() -> folder.resolve(".workshop/scratch").toFile().list().length == 0);
        assertThat(cluster.runningBrokers()).hasSize(3);
        assertThat(kafka.await(kafka.admin().listTopics().names())).containsExactly("ada-mine");
        assertThat(kafka.await(kafka.admin().listGroups().valid())).isEmpty();
      }
    }
  }

  @Test
  void killingALabEndsItsThrowAwayCluster() throws IOException {
    Checkout checkout = new Checkout(folder);

    assertThat(playAndKill(checkout, PAGE.formatted("any", "ps", "broker"))).contains("throw-away");

    await()
        .atMost(Duration.ofSeconds(30))
        .untilAsserted(() -> assertThat(checkout.processes()).isEmpty());
    assertThat(folder.resolve(".workshop/scratch")).isEmptyDirectory();
  }

  /** Kills the lab as it comes to its last command, and returns what it had printed. */
  private String playAndKill(Checkout checkout, String page) throws IOException {
    Files.writeString(folder.resolve("docs/labs/new.md"), page);
    Path output = folder.resolve("output");
    ProcessBuilder command = checkout.command("lab", "new").redirectOutput(output.toFile());
    command.environment().put("WORKSHOP_PREFIX", "ada-");
    Process lab = command.start();
    try {
      await()
          .atMost(Duration.ofSeconds(60))
          .untilAsserted(() -> assertThat(output).content().contains("--follow"));
      return Files.readString(output);
    } finally {
      lab.destroyForcibly().onExit().join();
    }
  }
}
