package workshop.dashboard;

import static org.assertj.core.api.Assertions.assertThat;
import static workshop.dashboard.Browser.SOON;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** While servers fail, the page says only what it knows. Each test starts where the last ended. */
@Tag("maintainers")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class FailuresIT {
  /** Their names put them on three different coordinators. */
  private static final List<String> GROUPS = List.of("group-a", "group-b", "group-c");

  private static WatchedCluster kafka;
  private static Browser browser;
  private static Dashboard dashboard;

  @BeforeAll
  static void start(@TempDir Path folder) throws Exception {
    kafka = new WatchedCluster(folder);
    browser = kafka.started(Browser.chromium());
    kafka.start(3);
    kafka.create("a-other", 12, Map.of());
    kafka.create("shown", 3, Map.of());
    kafka.producer.send(new ProducerRecord<>("shown", new byte[1])).get();
    for (String group : GROUPS) {
      // With a long session, a member never really leaves.
      kafka.member(
          "member",
          group,
          "shown",
          Map.of("group.protocol", "classic", "session.timeout.ms", 300_000));
    }
    SOON.until(() ->
        kafka.admin.listGroups().all().get().stream()
                .filter(it -> it.groupState().orElseThrow().toString().equals("Stable"))
                .count()
            == GROUPS.size());
    dashboard = kafka.dashboard(Map.of());
    browser.driver.get(dashboard.url() + "?topic=shown");
    awaitAllGroups();
  }

  @AfterAll
  static void stop() throws Exception {
    kafka.close();
  }

  @Test
  @Order(1)
  void groupsStayWhileTheirCoordinatorsMove() {
    browser.driver.executeScript(
        """
        window.fewest = Infinity;
        new MutationObserver(() => fewest = Math.min(fewest, document.querySelectorAll('.member').length))
          .observe(document.getElementById('groups'), { childList: true, subtree: true, characterData: true });
        """);
    for (int round = 0; round < Integer.getInteger("stops", 3); round++) {
      String broker = "broker-" + (round % 3 + 1);
      if (round % 2 == 0) {
        kafka.cluster.stop(broker);
      } else {
        kafka.cluster.kill(broker);
      }
      browser.awaitText("[data-broker='" + broker + "']", "down", "leads 0 partitions");
      awaitAllGroups();
      if (round == 0) {
        assertThat(browser.text("#timeline"))
            .contains("left the in-sync replicas of shown-0, shown-1, shown-2");
      }
      kafka.cluster.start(broker);
      SOON.until(() -> browser.count(".broker.up") == 4 && browser.count(".behind") == 0);
    }

    assertThat(browser.driver.executeScript("return fewest")).isEqualTo(3L);
    assertThat(browser.text("#timeline"))
        .doesNotContain(" joined ", " left group", "stopped answering", "Deleted", "failed");
  }

  @Test
  @Order(2)
  void aBrokerThatDiesWithNoControllerIsNotShownAsUp() {
    browser.awaitText("[data-broker='controller']", "● up");
    kafka.cluster.stop("controller");
    browser.awaitText("[data-broker='controller']", "down", "cannot change");
    kafka.cluster.kill("broker-2");
    browser.awaitText("[data-broker='broker-2']", "down");
    browser.awaitText("#timeline", "controller went down");
    browser.photograph("dashboard-no-controller");

    browser.driver.get(
        kafka.dashboard(Map.of("KAFKA_BOOTSTRAP_SERVERS", kafka.cluster.bootstrapServers())).url());
    browser.awaitText("[data-broker='controller']", "unknown", "does not answer");
    assertThat(browser.count(".broker.up")).isZero();
    kafka.cluster.start("controller");
    browser.awaitText("[data-broker='controller 100']", "● up");
    browser.awaitText("[data-broker='broker 2']", "down");
  }

  @Test
  @Order(3)
  void withTooFewBrokersTheGroupsAreUnknownAndNotGone() {
    kafka.cluster.stop("broker-3");
    browser.driver.get(dashboard.url());
    browser.awaitText("#groups", "Some groups may be unknown", "group-a", "group-b", "group-c");
    assertThat(browser.text("#timeline")).doesNotContain("stopped answering");

    Dashboard late = kafka.dashboard(Map.of());
    browser.driver.get(late.url());
    browser.awaitText("#groups", "Some groups may be unknown");
    assertThat(browser.text("#groups")).doesNotContain("There are no groups");
    kafka.cluster.up();
    awaitAllGroups();
    assertThat(browser.text("#timeline")).doesNotContain(" joined ");
  }

  private static void awaitAllGroups() {
    SOON.untilAsserted(
        () -> assertThat(browser.texts(".group:not(.unknown) .member")).hasSameSizeAs(GROUPS));
  }
}
