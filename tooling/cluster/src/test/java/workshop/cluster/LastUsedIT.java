package workshop.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import workshop.cluster.UsedClusters.Choice;
import workshop.workspace.FreePorts;
import workshop.workspace.StateFiles;
import workshop.workspace.Wait;
import workshop.workspace.Workspace;

/** Which cluster the commands mean while none is up. A script stands for docker. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "The stand-in for docker is a shell script.")
class LastUsedIT {
  /** Answers from the file that is named after the question, and fails if there is none. */
  private static final String DOCKER =
      """
      #!/bin/sh
      echo "$*" >>"$0.calls"
      case $* in
        volume*kafka-workshop_broker) cat "$0.volume" ;;
        compose*docker-compose.yml\\ logs*) cat "$0.logs" ;;
        compose*docker-compose.yml\\ up*) cat "$0.up" ;;
        compose*\\ down*) ;;
        *) exit 1 ;;
      esac
      """;

  @TempDir Path root;
  private final int port = FreePorts.range();
  private Workspace workspace;
  private Clusters clusters;

  @BeforeEach
  void moveComposeToAFreePort() throws IOException {
    Workspace original = Workspace.current();
    for (String file : List.of("docker-compose.yml", "docker-compose-multi-node.yml")) {
      Files.writeString(
          root.resolve(file),
          Files.readString(original.root().resolve(file)).replace(".1:9092", ".1:" + port));
    }
    Files.createSymbolicLink(root.resolve("tooling"), original.root().resolve("tooling"));
    Path docker = Files.writeString(root.resolve("docker"), DOCKER);
    assertThat(docker.toFile().setExecutable(true)).isTrue();
    workspace = new Workspace(root, root.resolve("state"), original.build());
    clusters = new Clusters(workspace, port, docker.toString());
  }

  @AfterEach
  void endWhatRuns() {
    clusters.downLocal(true);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void onlyTheSizeThatAnEarlierVersionUsedLastIsDeletedHoweverOften(int last) throws IOException {
    Path deleted = releasedData(last, "2026-05-02T00:00:00Z");
    Path kept = releasedData(4 - last, "2026-05-01T00:00:00Z");

    for (int time = 0; time < 2; time++) {
      assertThat(clusters.deleteLastUsed().map(Choice::of)).contains(new Choice(last, false));
    }

    assertThat(deleted).doesNotExist();
    assertThat(kept).exists();
  }

  @Test
  void theNoteCountsForMoreThanTheFilesTimesWhichACopyChanges() throws IOException {
    Path kept = releasedData(1, "2026-05-02T00:00:00Z");
    releasedData(3, "2026-05-01T00:00:00Z");
    new UsedClusters(workspace).note(new LocalCluster(workspace, 3, port));

    assertThat(clusters.deleteLastUsed().map(Choice::of)).contains(new Choice(3, false));
    assertThat(kept).exists();
    assertThat(root.resolve("docker.calls")).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource({
    "2026-05-02T12:30:00+02:00,",
    "2026-05-02 12:30:00.123456789 +0200 CEST,",
    "2026-01-01T00:00:00Z, broker-1  | 2026-05-02T10:30:00.123456789Z stopped"
  })
  void composeIsMeantIfTheEngineUsedItAfterTheLocalData(String created, String log)
      throws IOException {
    Path local = releasedData(3, "2026-05-02T10:00:00Z");
    Files.writeString(root.resolve("docker.volume"), created);
    Files.writeString(root.resolve("docker.logs"), log == null ? "" : log);

    assertThatThrownBy(clusters::deleteLastUsed).hasMessageContaining("Nothing was deleted");
    assertThatThrownBy(clusters::up).hasMessageContainingAll("compose up failed", "up --local");

    assertThat(clusters.deleteLastUsed().map(Choice::of)).contains(new Choice(1, true));
    assertThat(local).exists();
  }

  @Test
  void anOlderVolumeOrAnotherPortLeavesComposeOut() throws IOException {
    releasedData(3, "2026-05-02T10:00:00Z");
    Files.writeString(root.resolve("docker.volume"), "2026-05-02T11:00:00+02:00");
    assertThat(clusters.deleteLastUsed().map(Choice::of)).contains(new Choice(3, false));

    new UsedClusters(workspace).note(new ComposeCluster(workspace, 1, port, "unused"));
    Clusters moved = new Clusters(workspace, port + 1, root.resolve("docker").toString());
    assertThat(moved.deleteLastUsed().map(Choice::of)).contains(new Choice(3, false));
  }

  @Test
  void composeComesBackAfterARebootUntilALocalClusterIsAskedFor() throws IOException {
    StateFiles.write(LocalCluster.home(workspace).resolve("current"), "3 " + port);
    Workspace engine = workspace.withState(root.resolve("engine"));
    StateFiles.write(
        LocalCluster.home(engine).resolve("one-broker/cluster-id"), ClusterId.ofCompose(1));
    Cluster container = new LocalCluster(engine, 1, port);
    try {
      container.up();
      assertThatThrownBy(() -> clusters.up(null, true)).hasMessageContaining("cluster down");
      container.kill("broker");
      assertThat(clusters.find()).isEmpty();

      Files.createFile(root.resolve("docker.up"));
      Path calls = root.resolve("docker.calls");
      var started =
          CompletableFuture.runAsync(
              () -> {
                if (Wait.TO_START.until(() -> StateFiles.read(calls).contains("yml up --detach"))) {
                  container.up();
                }
              },
              task -> new Thread(task).start());
      assertThat(clusters.up()).isInstanceOf(ComposeCluster.class);
      started.join();
    } finally {
      container.down(true);
    }

    assertThat(clusters.up(null, true)).isInstanceOf(LocalCluster.class);
    clusters.require().kill("broker");
    assertThat(clusters.deleteLastUsed().map(Choice::of)).contains(new Choice(1, false));
  }

  /** As the first release left a cluster after "cluster down": data, and no note. */
  private Path releasedData(int brokers, String written) throws IOException {
    String node = brokers == 1 ? "one-broker/broker" : "three-brokers/controller";
    Path log =
        root.resolve("state/cluster/" + node + "/data/__cluster_metadata-0")
            .resolve("00000000000000000000.log");
    StateFiles.write(log, "");
    return Files.setLastModifiedTime(log, FileTime.from(Instant.parse(written)));
  }
}
