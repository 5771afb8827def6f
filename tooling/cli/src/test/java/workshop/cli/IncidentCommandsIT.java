package workshop.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static workshop.cli.Checkout.assertRefusal;

import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import workshop.checks.course.Progress;
import workshop.incidents.IncidentFolder;
import workshop.workspace.ActiveIncident;
import workshop.workspace.FreePorts;
import workshop.workspace.StateFiles;

/** An incident's life, and where the other commands go during it. */
@Tag("maintainers")
class IncidentCommandsIT {
  private static final String NOTICE = "An incident is on, so this uses its cluster";

  @AutoClose private final Checkout checkout = Checkout.temporary();
  private final Laptop laptop = new Laptop(checkout, Map.of());

  @AfterEach
  void end() {
    checkout.succeed("incident", "end");
  }

  @Test
  void withNoneOnEachCommandSaysHowToStartOne() {
    for (String verb : List.of("check", "status", "logs billing")) {
      assertRefusal(
          checkout.run(("incident " + verb).split(" ")), "No incident is on", "incident start");
    }
    assertRefusal(
        checkout.run("incident", "start", "poison"), "no incident \"poison\"", "incident list");
    assertRefusal(
        Checkout.run(
            laptop
                .with("WORKSHOP_AS_ON_WINDOWS", "true")
                .workshop("incident", "start", "Retire-A-Broker"),
            ""),
        "on Windows cannot",
        "use WSL");
    assertThat(checkout.succeed("incident", "end")).contains("No incident was on");
  }

  @Test
  void commandsGoToTheIncidentUntilItIsKilled() throws IOException {
    checkout.succeed("cluster", "up");
    Laptop.succeed(laptop.kafkaExec("kafka-topics --create --topic my-own"));
    int port = FreePorts.range();
    Running dashboard = checkout.start("dashboard", "--port", Integer.toString(port));
    try {
      dashboard.awaitOutput("The dashboard is at");
      solveAllBut("poison-pill");
      try (PseudoTerminal terminal = new PseudoTerminal(checkout, 24)) {
        terminal.press("workshop incident start", "Enter");
        terminal.awaitText("PAGE Lag is rising", "incident check");
      }

      // The terminal is closed, and the variables of a class name the attendee's cluster.
      assertThat(checkout.succeed("incident", "logs", "Billing"))
          .contains("RecordDeserializationException");
      assertThat(checkout.succeed("incident", "status"))
          .contains("crashes")
          .doesNotContain("poison");
      String own = "127.0.0.1:" + checkout.port;
      assertThat(
              Laptop.succeed(
                  laptop.with("KAFKA_BOOTSTRAP_SERVERS", own).kafkaExec("kafka-topics --list")))
          .contains(NOTICE, "orders")
          .doesNotContain("my-own");
      assertThat(Laptop.succeed(laptop.kafkaExec("kafka-topics --list --bootstrap-server " + own)))
          .contains("names another cluster", "my-own");
      assertThat(checkout.succeed("cluster", "ps")).contains(NOTICE, "broker-3");
      awaitPicture(port, "orders");
      assertRefusal(checkout.run("incident", "start"), "on already", "incident end");
      assertRefusal(checkout.run("cluster", "down", "-v"), "Nothing was changed", "incident end");
      assertRefusal(checkout.run("incident", "scale", "billing", "8"), "from 0 to 7");
      assertRefusal(checkout.run("incident", "restart", "shipping"), "billing, checkout");
      assertThat(checkout.succeed("incident", "hint")).contains("Hint 1 of 3");
      assertThat(checkout.succeed("incident", "hint")).contains("Hint 2 of 3");

      ActiveIncident incident = ActiveIncident.in(checkout.workspace).orElseThrow();
      ProcessHandle.of(incident.pid()).orElseThrow().destroyForcibly();

      // The dashboard and the attendee's broker.
      await()
          .atMost(Duration.ofSeconds(30))
          .untilAsserted(() -> assertThat(checkout.processes()).hasSize(2));
      assertThat(Laptop.succeed(laptop.kafkaExec("kafka-topics --list")))
          .contains("my-own")
          .doesNotContain("incident", "orders");
      awaitPicture(port, "my-own");
      assertRefusal(checkout.run("incident", "check"), "No incident is on");
      checkout.succeed("incident", "end");
      assertThat(incident.cluster().state()).doesNotExist();
      assertThat(ActiveIncident.folder(checkout.workspace)).doesNotExist();
    } finally {
      dashboard.kill();
    }
  }

  @Test
  void aStartThatIsKilledLeavesNothingRunning() {
    checkout
        .start("incident", "start", "throttled")
        .killWhen(
            () -> checkout.processes().stream().anyMatch(line -> line.contains("BrokerMain")));

    checkout.assertNoProcessIsLeft();
    assertThat(ActiveIncident.in(checkout.workspace)).isEmpty();
  }

  @Test
  void anIncidentThatDoesNotCompileIsReportedAndLeavesNothing() {
    StateFiles.write(checkout.root().resolve("incidents/throttled/Throttled.java"), "class {");
    Progress.of(checkout.workspace).markStarted("throttled");

    Checkout.Result result = checkout.run("incident", "start", "--again");

    assertThat(result.output())
        .contains("does not compile", "Throttled.java:1")
        .doesNotContain("\tat ");
    assertThat(result.status()).isEqualTo(2);
    checkout.assertNoProcessIsLeft();
    assertThat(ActiveIncident.folder(checkout.workspace)).doesNotExist();
  }

  private void solveAllBut(String unsolved) {
    List<IncidentFolder> all = IncidentFolder.allIn(checkout.root());
    all.stream()
        .map(IncidentFolder::name)
        .filter(name -> !name.equals(unsolved))
        .forEach(Progress.of(checkout.workspace)::markSolved);
    assertThat(checkout.succeed("list"))
        .contains("incident throttled", "%d of %d incidents".formatted(all.size() - 1, all.size()))
        .doesNotContain(unsolved);
  }

  private static void awaitPicture(int port, String topic) {
    await()
        .ignoreExceptions()
        .atMost(Duration.ofSeconds(60))
        .untilAsserted(() -> {
          try (InputStream body =
              URI.create("http://127.0.0.1:" + port + "/api/picture")
                  .toURL()
                  .openConnection(Proxy.NO_PROXY)
                  .getInputStream()) {
            assertThat(new String(body.readAllBytes(), StandardCharsets.UTF_8))
                .contains('"' + topic + '"');
          }
        });
  }
}
