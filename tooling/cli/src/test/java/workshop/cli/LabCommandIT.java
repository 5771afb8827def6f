package workshop.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.ConsumerGroupDescription;
import org.apache.kafka.common.GroupState;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.errors.GroupIdNotFoundException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import workshop.cluster.Cluster;
import workshop.cluster.Clusters;
import workshop.support.ClusterConnection;
import workshop.support.Processes;
import workshop.support.Settings;
import workshop.support.TopicSpec;

/** A lab on the attendee's cluster, and what is left when it is cut short. */
@Tag("maintainers")
class LabCommandIT {
  private static final String GROUP = "ada-readers";
  private static final Duration LIMIT = Duration.ofSeconds(60);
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

  @AutoClose private final Checkout checkout = Checkout.temporary();
  private final Path scratch = checkout.workspace.state().resolve("scratch");

  @Test
  void anUnknownNameListsTheLabs() {
    Checkout.assertRefusal(checkout.run("lab", "nothing"), "compaction, compression");
  }

  @Test
  void killingALabRestoresThreeBrokersAndSparesATopicOfTheSameName() throws IOException {
    Cluster cluster = new Clusters(checkout.workspace, checkout.port).up(3);
    try (ClusterConnection kafka = connectTo(cluster)) {
      kafka.createIfMissing(new TopicSpec("ada-mine", 1, Map.of()));
      // So that the group moves back to the restored broker while the clean-up runs.
      int coordinator = coordinatorOfTheGroup(kafka);
      String survivor = "broker-" + (coordinator % 3 + 1);
      Running lab = playToLastCommand(PAGE.formatted("3", "kill broker-" + coordinator, survivor));
      awaitMember(kafka);

      assertThat(lab.kill()).contains("Created topic ada-mine-2.");

      awaitCleanUp();
      assertThat(cluster.runningBrokers()).hasSize(3);
      assertThat(kafka.await(kafka.admin().listTopics().names())).containsExactly("ada-mine");
      assertNoGroupIsLeft(kafka);
    }
  }

  @Test
  void aGroupIsDeletedThoughItsMemberNeverLeft() throws IOException {
    try (ClusterConnection kafka =
        connectTo(new Clusters(checkout.workspace, checkout.port).up(1))) {
      Running lab = playToLastCommand(PAGE.formatted("any", "ps", "broker"));
      awaitMember(kafka);

      lab.child("kafka-console-consumer").destroyForcibly();
      lab.kill();

      awaitCleanUp();
      assertNoGroupIsLeft(kafka);
    }
  }

  @Test
  void aTopicThatAppearsAfterTheLabChoseItsNamesIsSpared() throws IOException {
    checkout.succeed("cluster", "up");
    Files.writeString(
        checkout.root().resolve("docs/labs/new.md"),
        """
        <!-- owns: kafka-exercise-consumer-1 -->
        ```console
        $ ./generate-test-data.sh deserialization --count 1
        $ ./kafka-exec.sh "kafka-topics --create --if-not-exists --topic kafka-exercise-consumer-1"
        ```
        """);

    assertThat(checkout.run("lab", "new").output()).contains("created since the lab began");

    assertThat(Laptop.succeed(new Laptop(checkout, Map.of()).kafkaExec("kafka-topics --list")))
        .contains("kafka-exercise-consumer-1");
  }

  @Test
  void killingALabEndsItsThrowAwayCluster() throws IOException {
    Running lab = playToLastCommand(PAGE.formatted("any", "ps", "broker"));

    assertThat(lab.kill()).contains("temporary");

    checkout.assertNoProcessIsLeft();
    assertThat(scratch).isEmptyDirectory();
  }

  /** The second start of the broker is by one of the page's commands, not by the lab itself. */
  @Test
  void aThrowAwayClusterEndsEvenIfTheCleanupProcessIsKilledToo() throws IOException {
    String restart = "down\n$ ./workshop cluster up";
    Running lab = playToLastCommand(PAGE.formatted("any", restart, "broker"));

    lab.child("labs.CleanupProcess").destroyForcibly();
    lab.kill();

    checkout.assertNoProcessIsLeft();
    assertThat(scratch).isNotEmptyDirectory();
    checkout.succeed("check", "3", "--solution");
    assertThat(scratch).isEmptyDirectory();
  }

  @Test
  void aLabWhoseCleanupProcessWasKilledNamesWhatIsLeft() throws IOException {
    checkout.succeed("cluster", "up");
    Running lab = playToLastCommand(PAGE.formatted("any", "ps", "broker"));

    lab.child("labs.CleanupProcess").destroyForcibly();

    lab.child("--follow").destroy();

    assertThat(lab.result().output()).contains("may be left: ada-mine, ada-readers");
  }

  @Test
  void killingALabEndsItsDatabaseThoughAClientIsConnected() throws IOException {
    Files.writeString(
        checkout.root().resolve("docs/labs/new.md"),
        """
        <!-- cluster: none -->
        <!-- terminal: database -->
        ```console
        $ ./workshop postgres start
        PostgreSQL is running...
        ```
        <!-- terminal: client -->
        ```console
        $ ./workshop postgres sql "SELECT 6 * 7" "SELECT pg_sleep(600)"
        ...
        42
        ```
        ```console
        $ ./workshop postgres sql "SELECT pg_sleep(600)"
        ```
        """);
    Running lab = checkout.start("lab", "new");
    lab.awaitOutput("42\n\n$ ./workshop postgres sql");
    List<ProcessHandle> started = lab.handle().descendants().toList();
    assertThat(started).anyMatch(it -> Running.commandLineOf(it).contains("--wal_level"));

    lab.kill();

    await().atMost(LIMIT).until(() -> started.stream().allMatch(Processes::hasEnded));
    assertThat(scratch).isEmptyDirectory();
    Checkout.assertRefusal(checkout.run("postgres", "sql", "SELECT 1"), "postgres start");
  }

  @Test
  void aPresenterSetsOffEachStepAndTheDashboardFollows() throws Exception {
    Files.writeString(
        checkout.root().resolve("docs/labs/new.md"),
        """
        <!-- hide: \\s+Elr:.* -->
        ```console
        $ ./kafka-exec.sh "kafka-topics --create --topic of-the-lab"
        $ ./kafka-exec.sh "kafka-topics --describe --topic of-the-lab"
        ```
        What will a kill do?

        Think first.

        ```console
        $ ./workshop cluster kill broker
        ```
        """);
    try (OpenTerminal dashboard = new OpenTerminal(checkout.command("dashboard", "--port", "0"));
        PseudoTerminal terminal = new PseudoTerminal(checkout, 40)) {
      terminal.press("workshop lab new", "Enter");
      terminal.awaitText("--create", "Press a key to run it");
      terminal.press("Space");
      terminal.awaitText("Created topic", "--describe", "Press a key to run it");
      terminal.press("Space");
      terminal.awaitText("Isr: 1", "What will a kill do?", "Press a key to go on");
      assertThat(terminal.screenWithColours()).doesNotContain("Elr", "Think first");
      terminal.press("Space");
      terminal.awaitText("cluster kill broker", "Press a key to run it");
      OpenTerminal.SOON
          .ignoreExceptions()
          .untilAsserted(
              () -> assertThat(dashboard.get("/api/picture").body()).contains("of-the-lab"));
      terminal.press("Space");
      terminal.awaitText("is killed", "The lab is over");
      dashboard.awaitOutput("shows your own cluster");
    }
  }

  private static ClusterConnection connectTo(Cluster cluster) {
    return ClusterConnection.open(
        Settings.from(Map.of("KAFKA_BOOTSTRAP_SERVERS", cluster.bootstrapServers())::get));
  }

  private static int coordinatorOfTheGroup(ClusterConnection kafka) {
    var partitions = kafka.partitionsOf("__consumer_offsets");
    return partitions.get(Math.abs(GROUP.hashCode() % partitions.size())).leader().id();
  }

  private static KafkaFuture<ConsumerGroupDescription> describeGroup(ClusterConnection kafka) {
    return kafka.admin().describeConsumerGroups(List.of(GROUP)).describedGroups().get(GROUP);
  }

  private static void awaitMember(ClusterConnection kafka) {
    await()
        .atMost(LIMIT)
        .ignoreExceptions()
        .until(() -> describeGroup(kafka).get().groupState() == GroupState.STABLE);
  }

  private void awaitCleanUp() {
    await().atMost(LIMIT).until(() -> scratch.toFile().list().length == 0);
  }

  /** Asks by name first, because a listing leaves out a group whose coordinator is moving. */
  private static void assertNoGroupIsLeft(ClusterConnection kafka) {
    assertThatThrownBy(describeGroup(kafka)::get)
        .hasCauseInstanceOf(GroupIdNotFoundException.class);
    assertThat(kafka.await(kafka.admin().listGroups().valid())).isEmpty();
  }

  private Running playToLastCommand(String page) throws IOException {
    Files.writeString(checkout.root().resolve("docs/labs/new.md"), page);
    ProcessBuilder command = checkout.command("lab", "new");
    command.environment().put("WORKSHOP_PREFIX", "ada-");
    Running lab = new Running(command, "");
    lab.awaitOutput("--follow");
    return lab;
  }
}
