package workshop.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static workshop.cli.Checkout.assertRefusal;
import static workshop.cli.OpenTerminal.SOON;

import java.io.IOException;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer.OrderAnnotation;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import workshop.cli.Checkout.Result;
import workshop.cluster.ClusterRegistry;
import workshop.support.ClusterConnection;
import workshop.support.Port;
import workshop.support.RegistryConnection;
import workshop.support.Settings;
import workshop.workspace.FreePorts;
import workshop.workspace.StateFiles;

/** The life of the registry that run starts. Each test begins where the one before it ended. */
@Tag("maintainers")
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "Java cannot read command lines there")
@TestMethodOrder(OrderAnnotation.class)
class SchemaRegistryIT {
  private static Checkout checkout;
  private static Laptop laptop;
  private static Settings settings;

  @BeforeAll
  static void startTheCluster() {
    checkout = Checkout.temporary();
    laptop = new Laptop(checkout, Map.of("WORKSHOP_PREFIX", "ada-"));
    settings = Settings.from(Map.of("WORKSHOP_BROKER_PORT", "" + checkout.port)::get);
    checkout.succeed("cluster", "up");
  }

  @AfterAll
  static void leavesNoProcess() {
    checkout.close();
  }

  @Test
  @Order(1)
  void twoRunsShareOneThatEndsWithTheLast() {
    Running first = new Running(run(laptop, "write 1 read 1"), "");
    try (OpenTerminal second = new OpenTerminal(run(laptop, "write 2 read 2"))) {
      first.awaitOutput("v1 reads bob-2");
      second.awaitOutput("v2 reads bob-1");
      assertThat(registries()).hasSize(1);

      first.kill();
      assertThat(RegistryConnection.of(settings).get("/subjects").body())
          .isEqualTo("[\"ada-addresses-value\"]");
    } finally {
      first.kill();
    }
    assertThat(registries()).isEmpty();
  }

  @Test
  @Order(2)
  void schemasAndTheirIdsSurviveTheClusterAndAKill() {
    checkout.succeed("cluster", "down");
    checkout.succeed("cluster", "up");
    Running run = new Running(run(laptop, "write 3 read 3"), "");
    try {
      run.awaitOutput("v3 reads eve-3");
      assertThat(run.output()).contains("v3 reads ada-1: {\"street\": \"Elm Street\"");
      registries().forEach(ProcessHandle::destroyForcibly);
    } finally {
      run.kill();
    }

    assertThat(new ClusterRegistry(checkout.workspace, settings).schema(3))
        .hasValueSatisfying(schema -> assertThat(schema).contains("\"name\":\"floorLabel\""));
    assertThat(registries()).isEmpty();
  }

  @Test
  @Order(3)
  void aTakenPortAndAMissingRegistryAreNamed(@TempDir Path classes) throws IOException {
    try (var taken = new ServerSocket(0, 1, Port.LOOPBACK_ADDRESS)) {
      Laptop moved = laptop.with("WORKSHOP_REGISTRY_PORT", "" + taken.getLocalPort());
      assertRefusal(Checkout.run(run(moved, "read 1"), ""), "is taken", "WORKSHOP_REGISTRY_PORT");
    }
    Laptop wrong =
        laptop.with("WORKSHOP_REGISTRY_URL", "http://a:secret@127.0.0.1:" + FreePorts.range());
    Result down = Checkout.run(run(wrong, "read 1"), "");
    assertRefusal(down, "is down", "Check WORKSHOP_REGISTRY_URL");
    assertThat(down.output()).doesNotContain("secret");
    assertRefusal(Checkout.run(laptop.inAnIde("21", classes), ""), "./workshop run starts one");
  }

  @Test
  @Order(4)
  @Timeout(60)
  void aNetworkThatIsDownOrHangsIsNamed() throws IOException {
    Path pom = checkout.root().resolve("tooling/downloads/schema-registry/pom.xml");
    String original = Files.readString(pom);
    Files.writeString(pom, original.replace("${apicurio.version}", "0-not-fetched"));
    try (var silent = new ServerSocket(0, 50, Port.LOOPBACK_ADDRESS)) {
      for (int port : List.of(FreePorts.range(), silent.getLocalPort())) {
        Path mirror = checkout.root().resolve("settings.xml");
        Files.writeString(
            mirror,
            """
            <settings><mirrors><mirror>
              <id>test</id><mirrorOf>*</mirrorOf><url>http://127.0.0.1:%d/</url>
            </mirror></mirrors></settings>
            """
                .formatted(port));
        Laptop offline = laptop.with("MAVEN_ARGS", "-s " + mirror + " -gs " + mirror);
        Result result = Checkout.run(run(offline, "read 1"), "");
        assertThat(result.output())
            .contains("a download failed", "Check the network")
            .doesNotContain("\tat ");
        assertThat(result.status()).isEqualTo(2);
      }
    } finally {
      Files.writeString(pom, original);
    }
  }

  @Test
  @Order(5)
  void damagedDataIsNamed() throws IOException {
    try (Stream<Path> files = Files.walk(schemas())) {
      files
          .filter(file -> file.toString().endsWith(".db"))
          .forEach(file -> StateFiles.write(file, "x".repeat(20_000)));
    }
    assertRefusal(
        Checkout.run(run(laptop, "read 1"), ""), "did not start", "corrupt", "delete the topic");
    assertThat(registries()).isEmpty();
  }

  @Test
  @Order(6)
  void schemasGoWithTheirTopicAndWithTheClustersData() {
    try (ClusterConnection cluster = ClusterConnection.open(settings)) {
      cluster.await(cluster.admin().deleteTopics(List.of("ada-addresses")).all());
      SOON.until(
          () -> !cluster.await(cluster.admin().listTopics().names()).contains("ada-addresses"));
    }
    Running run = new Running(run(laptop, "write draft read draft"), "");
    try {
      run.awaitOutput("reads eve-draft");

      checkout.succeed("cluster", "down", "--volumes");
      assertThat(registries()).isEmpty();
      assertThat(schemas()).isEmptyDirectory();
    } finally {
      // With no broker, a graceful shutdown would wait for its last commit.
      run.handle().descendants().forEach(ProcessHandle::destroyForcibly);
      run.kill();
    }
  }

  private static ProcessBuilder run(Laptop laptop, String arguments) {
    return laptop.workshop(("run 21 --solution -- " + arguments).split(" "));
  }

  private static Path schemas() {
    return checkout.workspace.state().resolve("schemas");
  }

  private static List<ProcessHandle> registries() {
    return ProcessHandle.allProcesses()
        .filter(it -> Running.commandLineOf(it).contains("-Djava.io.tmpdir=" + schemas()))
        .toList();
  }
}
