package workshop.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static workshop.cli.Checkout.assertRefusal;
import static workshop.cli.Laptop.succeed;
import static workshop.cli.OpenTerminal.SOON;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.apache.kafka.server.policy.CreateTopicPolicy;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import workshop.cli.Checkout.Result;
import workshop.support.ClientJars;
import workshop.support.NewTopics;
import workshop.workspace.ClassArchive;
import workshop.workspace.Jvm;

/**
 * Two brokers as a managed service runs them: with a policy for topics, a feature that is held
 * back, and a login for which every client needs the service's jar.
 */
@Tag("maintainers")
class ManagedClusterIT {
  private static final String SERVICE =
      """
      create.topic.policy.class.name=%s
      listener.security.protocol.map=OWNER:PLAINTEXT,USERS:SASL_PLAINTEXT,CONTROLLER:PLAINTEXT
      sasl.enabled.mechanisms=PLAIN
      listener.name.users.plain.sasl.jaas.config=\
      org.apache.kafka.common.security.plain.PlainLoginModule required user_vendor="token";
      """
          .formatted(Policy.class.getName());

  @TempDir static Path service;
  private static Checkout checkout;
  private static OtherCluster cluster;
  private static Laptop laptop;

  /** Runs in the controller. Its words name no setting, as a real service's need not. */
  public static final class Policy implements CreateTopicPolicy {
    @Override
    public void validate(RequestMetadata topic) {
      Map<String, String> config = topic.configs();
      if (topic.topic().startsWith("__")) {
        return;
      }
      require(topic.replicationFactor() >= 2, "Too few copies.");
      require(
          !topic.topic().startsWith("triple-") || topic.replicationFactor() >= 3,
          "Too few copies.");
      require(
          Long.parseLong(config.getOrDefault("segment.ms", "604800000")) >= 1_000_000,
          "Too often.");
      require(!config.containsKey("min.cleanable.dirty.ratio"), "Not yours to set.");
      require(!topic.topic().startsWith("basic-") || config.isEmpty(), "Not in the basic plan.");
    }

    private static void require(boolean allowed, String reason) {
      if (!allowed) {
        throw new PolicyViolationException(reason);
      }
    }

    @Override
    public void configure(Map<String, ?> settings) {}

    @Override
    public void close() {}
  }

  @BeforeAll
  static void startTheService(@TempDir Path folder) throws Exception {
    checkout = new Checkout(folder);
    Jvm kafka = new Jvm(checkout.workspace, "workshop-distribution").using(ClassArchive.BROKER);
    cluster = new OtherCluster(kafka, service, 2, SERVICE, "--feature", "share.version=1");
    // Relative, as a lab's commands run in another folder.
    Path jar = checkout.root().relativize(VendorJar.buildIn(service));
    laptop = loggingInWith(VendorJar.LOGIN).with(ClientJars.VARIABLE, jar.toString());
  }

  @AfterAll
  static void stopIt() {
    cluster.close();
    checkout.assertNoProcessIsLeft();
  }

  @Test
  void runCreatesACompactedTopicWithWhatThePolicyAllows() throws Exception {
    try (OpenTerminal api = new OpenTerminal(laptop.solution("07"))) {
      api.awaitOutput("Ready: every partition");
      assertThat(api.output())
          .contains("refuses segment.ms=30000", "gets segment.ms=3600000", "deleted later")
          .contains("refuses min.cleanable.dirty.ratio=0.01", "gets the cluster's default")
          .doesNotContain("replication factor");
    }
    Config config = configOf("kafka-exercise-user-data-topic");
    assertThat(config.get("cleanup.policy").value()).isEqualTo("compact");
    assertThat(config.get("segment.ms").value()).isEqualTo("3600000");
  }

  @Test
  void theGeneratorSaysWhatItChanged() throws Exception {
    assertThat(succeed(laptop.generator("retention-policy-delete-publisher", 3)))
        .contains("refuses segment.ms=5000", "segment.ms=3600000}", "3 records acknowledged");
    assertThat(configOf("expiring-topic").get("retention.ms").value()).isEqualTo("10000");
  }

  @Test
  void aSettingThatALessonDependsOnIsNeverDropped() throws Exception {
    Laptop basic = laptop.with("WORKSHOP_PREFIX", "basic-");
    assertRefusal(
        run(basic.solution("07")), "Not in the basic plan.", "without cleanup.policy=compact.");
    assertRefusal(
        run(laptop.with("WORKSHOP_PREFIX", "triple-").generator("sales", 1)),
        "refuses the topic triple-sales: Too few copies." + System.lineSeparator(),
        "cluster's owner");
    assertThat(cluster.owner.listTopics().names().get())
        .noneMatch(name -> name.matches("(basic|triple)-.*"));
  }

  @Test
  void aLabShowsAndRunsTheCommandThatThePolicyAllows() {
    assertThat(succeed(laptop.workshop("lab", "connect")))
        .contains(
            "refuses the default replication factor",
            "--topic till-payments --replication-factor 2 --partitions 1",
            "The lab is over")
        .doesNotContain("could not clean up");
  }

  @Test
  void theGuidedModeSaysWhatItChangedAndWhatCannotRun() throws IOException {
    try (PseudoTerminal terminal =
        new PseudoTerminal(laptop.with("WORKSHOP_PREFIX", "guided-"), 24)) {
      terminal.press("workshop watch 07", "Enter");
      terminal.awaitText("refuses segment.ms=30000", "Press any key");
      terminal.press("Space");
      terminal.awaitText("q quit");
      terminal.press("l", "1", "5", "Enter");
      terminal.awaitText("15: ");
      terminal.press("r");
      terminal.awaitText("15-share-groups cannot run on this cluster");
    }
  }

  @Test
  void shareGroupsAreRefusedByTheDoctorByRunAndByTheProgramItself() throws Exception {
    String[] why = {"which has share.version=1", "upgrade --feature share.version=2"};
    assertThat(succeed(laptop.workshop("doctor")))
        .contains("2 brokers answer")
        .containsOnlyOnce("cannot run")
        .contains(why);
    assertRefusal(run(laptop.solution("15")), "15-share-groups cannot run");

    succeed(laptop.generator("thumbnail-jobs", 1));
    assertRefusal(run(laptop.inAnIde("15", service.resolve("ide"))), why);
    assertThat(cluster.owner.listTopics().names().get()).doesNotContain("dlq.thumbnail-jobs");
  }

  @Test
  void theDashboardLogsIn() {
    try (OpenTerminal dashboard = new OpenTerminal(laptop.workshop("dashboard", "--port", "0"))) {
      SOON.untilAsserted(() ->
          assertThat(dashboard.get("/api/picture").body())
              .contains("\"problem\":null", "someone-elses-cluster"));
    }
  }

  @Test
  void aMissingJarIsNamed() throws IOException {
    assertRefusal(
        list(laptop.with(ClientJars.VARIABLE, "")),
        "login module",
        "not found",
        ClientJars.VARIABLE);
    assertRefusal(list(laptop.with(ClientJars.VARIABLE, "typo.jar")), "typo.jar, which is no jar");
    assertRefusal(
        list(loggingInWith(VendorJar.LOGIN + "sasl.client.callback.handler.class=vendor.Handler")),
        "vendor.Handler",
        ClientJars.VARIABLE);
  }

  @Test
  void oauthBearerGetsItsTokenOnlyWithTheDocumentedProperty() throws IOException {
    AtomicInteger requests = new AtomicInteger();
    var anyPort = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    HttpServer tokens = HttpServer.create(anyPort, 0);
    tokens.createContext(
        "/",
        exchange -> {
          requests.incrementAndGet();
          String token =
              encoded("{'alg':'HS256'}")
                  + "."
                  + encoded("{'sub':'ada','exp':4102444800}")
                  + ".c2ln";
          exchange.sendResponseHeaders(200, 0);
          exchange
              .getResponseBody()
              .write(("{\"access_token\":\"" + token + "\"}").getBytes(UTF_8));
          exchange.close();
        });
    tokens.start();
    try {
      String example = "https://login.example.com/token";
      String url = "http://127.0.0.1:" + tokens.getAddress().getPort() + "/token";
      String page = Files.readString(checkout.root().resolve("docs/reference/other-clusters.md"));
      String file = page.substring(page.indexOf("sasl.mechanism=OAUTHBEARER")).split("```", 2)[0];
      Laptop ada = loggingInWith("security.protocol=SASL_PLAINTEXT\n" + file.replace(example, url));
      String option =
          ada.documented("reference/other-clusters.md", "JAVA_TOOL_OPTIONS")
              .replaceAll(".*(-D[^\"]+).*", "$1");

      assertRefusal(list(ada), "JAVA_TOOL_OPTIONS", option.replace(example, ""));
      assertThat(requests).hasValue(0);

      // With its token, the client gets as far as the broker.
      assertThat(list(ada.with("JAVA_TOOL_OPTIONS", option.replace(example, url))).output())
          .contains("refused the mechanism");
      assertThat(requests).hasValue(1);
    } finally {
      tokens.stop(0);
    }
  }

  private static String encoded(String json) {
    return Base64.getUrlEncoder()
        .withoutPadding()
        .encodeToString(json.replace('\'', '"').getBytes(UTF_8));
  }

  private static Laptop loggingInWith(String properties) throws IOException {
    Path file =
        Files.writeString(Files.createTempFile(service, "client", ".properties"), properties);
    return new Laptop(
        checkout,
        Map.of(
            "KAFKA_BOOTSTRAP_SERVERS", cluster.servers, "WORKSHOP_CLIENT_CONFIG", file.toString()));
  }

  private static Result list(Laptop laptop) {
    return run(laptop.kafkaExec("kafka-topics --list"));
  }

  private static Result run(ProcessBuilder command) {
    return Checkout.run(command, "");
  }

  private static Config configOf(String topic) throws Exception {
    var resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
    return NewTopics.onceKnown(
            () -> cluster.owner.describeConfigs(List.of(resource)).values().get(resource))
        .get();
  }
}
