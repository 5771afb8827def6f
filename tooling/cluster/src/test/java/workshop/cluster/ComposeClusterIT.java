package workshop.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import workshop.support.Platform;
import workshop.workspace.FreePorts;
import workshop.workspace.StateFiles;
import workshop.workspace.Workspace;

/** A real broker with Compose's cluster id stands for the container; a script, for docker. */
class ComposeClusterIT {
  @TempDir Path temporary;

  @Test
  void theComposeFilesHaveTheIdsThatAreRecognised() {
    Path root = Workspace.current().root();
    assertThat(root.resolve("docker-compose.yml")).content().contains(ClusterId.ofCompose(1));
    assertThat(root.resolve("docker-compose-multi-node.yml"))
        .content()
        .contains(ClusterId.ofCompose(3));
  }

  @Test
  void podmanIsUsedWhereThereIsNoDocker() throws Exception {
    String suffix = Platform.IS_WINDOWS ? ".exe" : "";
    String path = temporary.resolve("absent") + File.pathSeparator + temporary;
    Files.createFile(temporary.resolve("podman" + suffix));
    assertThat(ComposeProject.engineOn(path)).isEqualTo("podman");
    Files.createFile(temporary.resolve("docker" + suffix));
    assertThat(ComposeProject.engineOn(path)).isEqualTo("docker");
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "The stand-in for docker is a shell script.")
  void aContainerWhoseBrokerIsStillStartingIsNotAnotherProgram() throws Exception {
    int port = FreePorts.range();
    Path docker = temporary.resolve("docker");
    Path running = Files.writeString(temporary.resolve("docker.running"), "");
    Files.writeString(docker, "#!/bin/sh\ncat \"$0.running\"\n");
    assertThat(docker.toFile().setExecutable(true)).isTrue();
    Workspace original = Workspace.current();
    String file = "docker-compose-multi-node.yml";
    Files.writeString(
        temporary.resolve(file),
        Files.readString(original.root().resolve(file)).replace(".1:9092", ".1:" + port));
    Workspace moved = new Workspace(temporary, temporary.resolve("state"), original.build());
    Clusters clusters = new Clusters(moved, port, docker.toString());

    try (var proxy = new ServerSocket(port, 0, InetAddress.getLoopbackAddress())) {
      Thread.startVirtualThread(() -> hangUpOnEveryone(proxy));
      assertThat(clusters.find()).as("while no container runs").isEmpty();

      Files.writeString(running, "controller\nbroker-1\n");
      assertThat(new Clusters(original.withState(temporary), port, docker.toString()).find())
          .as("while the containers are on other ports")
          .isEmpty();
      assertThat(clusters.require()).isInstanceOf(ComposeCluster.class);
      assertThat(clusters.require().brokers()).hasSize(3);
    }
  }

  /** As an engine does while nothing listens in the container. */
  private static void hangUpOnEveryone(ServerSocket proxy) {
    try {
      while (true) {
        proxy.accept().close();
      }
    } catch (IOException closed) {
      // The test is over.
    }
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "The stand-in for docker is a shell script.")
  void dockerIsCalledOnlyForComposesClusterAndOnlyOnItsProject() throws Exception {
    Path docker = temporary.resolve("docker");
    Path calls = temporary.resolve("docker.calls");
    Files.writeString(docker, "#!/bin/sh\necho \"$*\" >>\"$0.calls\"\necho broker\n");
    assertThat(docker.toFile().setExecutable(true)).isTrue();
    int port = FreePorts.range();
    Workspace workspace = Workspace.current().withState(temporary.resolve("attendee"));
    Clusters clusters = new Clusters(workspace, port, docker.toString());
    assertThat(clusters.find()).isEmpty();

    Workspace engine = workspace.withState(temporary.resolve("engine"));
    StateFiles.write(
        LocalCluster.home(engine).resolve("one-broker/cluster-id"), ClusterId.ofCompose(1));
    Cluster container = new LocalCluster(engine, 1, port);
    try {
      container.up();
      assertThat(clusters.up()).isInstanceOf(ComposeCluster.class);
      assertThatThrownBy(() -> clusters.up(3)).hasMessageContaining("cluster down");
      assertThat(calls).doesNotExist();
      clusters.require().stop("broker");
    } finally {
      container.down(true);
    }
    clusters.require().down(true);
    assertThat(clusters.find()).isEmpty();

    String project =
        "compose --project-name kafka-workshop --file "
            + workspace.root().resolve("docker-compose.yml");
    assertThat(Files.readAllLines(calls))
        .containsExactly(
            project + " stop broker",
            project + " ps --all --services",
            project + " down --volumes=true");
  }
}
