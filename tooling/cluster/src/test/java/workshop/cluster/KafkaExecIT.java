package workshop.cluster;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import workshop.support.Port;
import workshop.workspace.Jvm;
import workshop.workspace.Workspace;

class KafkaExecIT {
  @TempDir static Path folder;
  private static PrivateBroker broker;

  private record Result(int status, String output) {
    void isRefusal(int expectedStatus, String... phrases) {
      assertThat(output).contains(phrases).hasLineCount(2);
      assertThat(status).isEqualTo(expectedStatus);
    }

    String success() {
      assertThat(status).as(output).isZero();
      return output;
    }
  }

  @BeforeAll
  static void startBroker() {
    broker = PrivateBroker.start(Workspace.current().withState(folder));
  }

  @AfterAll
  static void stopBroker() {
    broker.close();
  }

  @Test
  void standardInputReachesATopicAndComesBack() {
    exec("kafka-topics.sh", "--create", "--topic", "letters").success();
    String produce =
        "kafka-console-producer --topic=letters --reader-property parse.key=true"
            + " --reader-property 'key.separator= '";
    exec(Map.of(), "greeting grüß dich\n", produce).success();

    Result read = exec("kafka-console-consumer --topic letters --from-beginning --max-messages 1");

    assertThat(read.success().lines()).contains("grüß dich");
  }

  @Test
  void serversAreGivenAfterASubcommand() {
    assertThat(exec("kafka-cluster cluster-id").success()).startsWith("Cluster ID: ");
  }

  @Test
  void theClientFileReachesTheToolUnlessItHasItsOwn() throws IOException {
    Path shared = Files.writeString(folder.resolve("shared"), "\uFEFFmax.request.size=20  \r\n");
    Path own = Files.writeString(folder.resolve("own"), "client.id=own\n");
    Map<String, String> variables = Map.of("WORKSHOP_CLIENT_CONFIG", shared.toString());
    exec("kafka-topics --create --topic sizes").success();
    String produce = "kafka-console-producer --topic sizes --sync";

    assertThat(exec(variables, "a\n", produce).output()).contains("larger than 20");
    exec(variables, "a\n", produce, "--command-config", own.toString()).success();
  }

  @Test
  void mistakesGetACauseAndARemedy() {
    exec("kafka-topcs --list").isRefusal(2, "Did you mean kafka-topics?");
    exec("kafka-topics --list --zookeeper localhost:2181").isRefusal(2, "Use --bootstrap-server");
    exec("kafka-server-start.sh").isRefusal(2, "./workshop cluster");
    exec("kafka-console-consumer --topic typo").isRefusal(2, "typo does not exist", "--create");
    exec("kafka-topics --create --topic wide --replication-factor 3")
        .isRefusal(1, "only 1 broker", "--brokers 3");
  }

  @Test
  void adviceOnSomeoneElsesClusterNamesNoWorkshopCommand() {
    Map<String, String> elsewhere =
        Map.of("WORKSHOP_BROKER_PORT", Integer.toString(broker.port() + 5));
    assertThat(
            exec(elsewhere, "", "kafka-topics --create --topic wide --replication-factor 3")
                .output())
        .contains("only 1 broker")
        .doesNotContain("./workshop", "\tat ");
  }

  @Test
  void aConnectWorkerRefusesBadFilesAndListensOnLoopbackOnly() throws IOException {
    Path open = Files.writeString(folder.resolve("open"), "\uFEFFlisteners=http://:8083 \r\n");
    Path bare = Files.writeString(folder.resolve("bare"), "listeners=http://127.0.0.1:0\n");

    exec("connect-standalone", open.toString()).isRefusal(2, "not a port on loopback");
    exec("connect-standalone", bare.toString()).isRefusal(2, "Missing required configuration");
    exec("connect-standalone", folder.resolve("typo").toString()).isRefusal(2, "cannot be read");
    exec("connect-standalone --plugin typo", bare.toString()).isRefusal(2, "no plugin named");
  }

  @Test
  void aBrokerOfOnesOwnNeedsAFreePortOnLoopback() throws IOException {
    startBrokerOn(":" + broker.port()).isRefusal(2, "PLAINTEXT is not on loopback");
    startBrokerOn(broker.bootstrapServers()).isRefusal(2, broker.port() + " is in use");
  }

  private static Result startBrokerOn(String address) throws IOException {
    String settings =
        """
        process.roles=broker
        node.id=1
        controller.quorum.voters=2@%s
        controller.listener.names=CONTROLLER
        listeners=PLAINTEXT://%s
        """
            .formatted(broker.bootstrapServers(), address);
    return exec(
        "kafka-server-start", Files.writeString(folder.resolve("server"), settings).toString());
  }

  @Test
  void aMissingClusterIsNamedButHelpNeedsNone() throws IOException {
    // Bound and not listening, so that the port refuses connections and nobody else takes it.
    try (Socket reserved = new Socket()) {
      reserved.bind(new InetSocketAddress(Port.LOOPBACK_ADDRESS, 0));
      String nobody = "--bootstrap-server=localhost:" + reserved.getLocalPort();

      Map<String, String> own =
          Map.of("WORKSHOP_BROKER_PORT", Integer.toString(reserved.getLocalPort()));
      exec(own, "", "kafka-topics --list", nobody)
          .isRefusal(2, "No Kafka broker", "./workshop cluster up");
      exec("kafka-topics --list", nobody).isRefusal(2, "No Kafka broker", "the cluster's owner");
      assertThat(exec("kafka-topics --help", nobody).output()).contains("--replication-factor");
    }
  }

  @Test
  void theConsoleProducerSendsALargeFileInKafkasDefaultBatches() {
    exec("kafka-topics --create --topic large").success();
    int lines = 5000;

    exec(Map.of(), ("x".repeat(1000) + "\n").repeat(lines), "kafka-console-producer --topic large")
        .success();

    Path broker = folder.resolve("private-brokers").toFile().listFiles()[0].toPath();
    Path log = broker.resolve("data/large-0/00000000000000000000.log");
    String batches = exec("kafka-dump-log --files", log.toString()).success();
    assertThat(numbersAfter(" count: ", batches).sum()).isEqualTo(lines);
    // batch.size is 16 KiB, which holds 16 of these lines.
    assertThat(numbersAfter(" size: ", batches).max().orElseThrow()).isBetween(15 << 10, 16 << 10);
  }

  private static IntStream numbersAfter(String label, String text) {
    return Pattern.compile(label + "(\\d+)")
        .matcher(text)
        .results()
        .mapToInt(found -> Integer.parseInt(found.group(1)));
  }

  @Test
  @Tag("maintainers")
  void everyListedToolAnswersHelp() {
    List<String> tools =
        exec("--help").success().lines().dropWhile(line -> !line.equals("Tools:")).skip(1).toList();

    assertThat(tools).hasSizeGreaterThan(30);
    tools.parallelStream()
        .forEach(tool ->
            assertThat(exec(tool + " --help").output())
                .as(tool)
                .containsPattern("(?i)usage|Option +Description")
                .doesNotContain("NoClassDefFound", "ClassNotFound"));
  }

  private static Result exec(String... arguments) {
    return exec(Map.of(), "", arguments);
  }

  private static ProcessBuilder command(Map<String, String> variables, String... arguments) {
    ProcessBuilder command =
        new Jvm(Workspace.current(), "workshop-distribution")
            .quickStart()
            .running("workshop.distribution.KafkaExec", List.of(arguments));
    command.environment().keySet().removeIf(name -> name.startsWith("WORKSHOP_"));
    command.environment().put("KAFKA_BOOTSTRAP_SERVERS", broker.bootstrapServers());
    command.environment().put("WORKSHOP_BROKER_PORT", Integer.toString(broker.port()));
    command.environment().putAll(variables);
    return command;
  }

  private static Result exec(Map<String, String> variables, String input, String... arguments) {
    ProcessBuilder command = command(variables, arguments);
    try {
      Path output = Files.createTempFile(folder, "out", "");
      command.redirectInput(
          Files.writeString(Files.createTempFile(folder, "in", ""), input).toFile());
      Process tool = command.redirectErrorStream(true).redirectOutput(output.toFile()).start();
      try {
        return new Result(
            tool.onExit().orTimeout(60, SECONDS).join().exitValue(), Files.readString(output));
      } finally {
        tool.destroyForcibly();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
