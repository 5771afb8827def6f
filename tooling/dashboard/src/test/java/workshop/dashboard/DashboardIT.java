package workshop.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static workshop.dashboard.WatchedCluster.key;

import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.GroupListing;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.KafkaShareConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;
import workshop.cluster.Cluster;
import workshop.support.Port;

/** The real server and page, on three real brokers. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class DashboardIT {
  private static final String MARKUP = "<img src=x onerror=document.title='hit'>";
  private static final String PASSWORD = "never-on-the-page";

  private static WatchedCluster kafka;
  private static Browser browser;
  private static Dashboard dashboard;
  private static Cluster cluster;
  private static Admin admin;
  private static KafkaProducer<byte[], byte[]> producer;

  @BeforeAll
  static void startBeforeTheCluster(@TempDir Path folder) throws IOException {
    kafka = new WatchedCluster(folder);
    browser = kafka.started(Browser.chromium());
    Path config =
        Files.writeString(folder.resolve("client.properties"), "ssl.key.password=" + PASSWORD);
    dashboard = kafka.dashboard(Map.of("WORKSHOP_CLIENT_CONFIG", config.toString()));
    open("");
    browser.awaitText("#problem", "No Kafka broker answers", "./workshop cluster up");

    kafka.start(3);
    cluster = kafka.cluster;
    admin = kafka.admin;
    producer = kafka.producer;
    browser.awaitText("#brokers", "broker-1", "broker-3");
  }

  @AfterAll
  static void stopEverything() throws Exception {
    kafka.close();
  }

  @Test
  @Order(1)
  void aRecordIsShownAsTextWhateverItHolds() throws Exception {
    kafka.create("markup", 1, Map.of());
    var record =
        new ProducerRecord<>(
            "markup",
            MARKUP.getBytes(UTF_8),
            "<script>document.title='hit'</script>".getBytes(UTF_8));
    record.headers().add(MARKUP, MARKUP.getBytes(UTF_8));
    producer.send(record).get();
    long id = 9_007_199_254_740_993L;
    producer
        .send(
            new ProducerRecord<>(
                "markup", key(id), ("{\"id\":" + id + ",\"name\":\"Zoë, {x}\"}").getBytes(UTF_8)))
        .get();
    open("markup");

    browser.find("[data-offset='0']").sendKeys(Keys.ENTER);
    browser.awaitText("#record", "Header " + MARKUP, "<script>document.title");
    browser.driver.switchTo().activeElement().sendKeys(Keys.ESCAPE);
    browser.find("[data-offset='0']").sendKeys(Keys.ARROW_RIGHT);
    browser.driver.switchTo().activeElement().sendKeys(Keys.ENTER);
    browser.awaitText(
        "#record", "offset 1", "{\n  \"id\": " + id + ",\n  \"name\": \"Zoë, {x}\"\n}");
    assertThat(browser.text("#record pre")).isEqualTo(Long.toString(id));
    browser.photograph("dashboard-record");
    browser.find("#record select").sendKeys("hex");
    browser.awaitText("#record pre", "00 20 00 00 00 00 00 01");

    assertThat(browser.count("img, body script")).isZero();
    assertThat(browser.driver.getTitle()).isEqualTo("Kafka Workshop");
    browser.awaitText("#progress", "3 of ");
  }

  @Test
  @Order(2)
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "A broker there never compacts.")
  void compactionOpensGapsAndIsCountedInRecordsThatWereRead() throws Exception {
    kafka.create(
        "compacted-topic",
        1,
        Map.of("cleanup.policy", "compact,delete", "min.cleanable.dirty.ratio", "0.01"));
    for (int i = 0; i < 50; i++) {
      producer.send(
          new ProducerRecord<>("compacted-topic", key(i % 10), i == 47 ? null : new byte[1]));
    }
    producer.flush();
    open("compacted-topic");
    browser.awaitText("#log", "start 0, end 50 · 50 records");
    assertThat(browser.count(".strip .tombstone")).isOne();

    var rollSoon = new AlterConfigOp(new ConfigEntry("segment.ms", "1"), AlterConfigOp.OpType.SET);
    admin
        .incrementalAlterConfigs(
            Map.of(
                new ConfigResource(ConfigResource.Type.TOPIC, "compacted-topic"),
                List.of(rollSoon)))
        .all()
        .get();
    await()
        .atMost(Duration.ofSeconds(30))
        .pollInterval(Duration.ofMillis(500))
        .until(() -> {
          producer
              .send(new ProducerRecord<>("compacted-topic", key(System.nanoTime()), new byte[1]))
              .get();
          return browser.count(".strip .boundary") > 1 || browser.count(".strip .gap") > 0;
        });
    browser.awaitText("#timeline", "The cleaner removed 40 records from compacted-topic-0");
    assertThat(browser.count(".strip .gap")).isEqualTo(40);
    assertThat(browser.count(".strip .active")).isPositive();

    admin
        .deleteRecords(
            Map.of(new TopicPartition("compacted-topic", 0), RecordsToDelete.beforeOffset(25)))
        .all()
        .get();
    browser.awaitText("#timeline", "now starts at offset 25");
    await().until(() -> browser.count(".strip .deleted") == 25);
    browser.find("#theme").click();
    browser.photograph("dashboard-dark");
    browser.find("#theme").click();
  }

  @Test
  @Order(3)
  void aRebalanceAndAFailoverAreSeenAsTheyHappen() throws Exception {
    kafka.create("test-topic", 3, Map.of());
    for (int i = 0; i < 330; i++) {
      int key = 1 + (i * i + i / 7) % 12;
      producer.send(new ProducerRecord<>("test-topic", key(key), i % 41 == 0 ? null : new byte[1]));
    }
    producer.flush();
    open("test-topic");
    browser.awaitText("[data-partition='0']", "records shown, in a span of");
    browser.find("[data-partition='0'] input").sendKeys("5", Keys.ENTER);
    browser.find("[data-partition='0'] [data-offset='5']");
    browser.find("[data-partition='0'] [aria-label^='Follow']").click();

    member("orders-a", "test-consumer-group");
    browser.awaitText("#groups", "1 member", "P0P1P2", "lag: 0 offsets");
    member("orders-b", "test-consumer-group");
    await()
        .atMost(Duration.ofSeconds(30))
        .until(() ->
            browser.count(".member") == 2
                && browser.count(".member:has(.owned)") == 2
                && browser.count(".owned") == 3);
    browser.awaitText("#timeline", "joined test-consumer-group", "now reads test-topic-");
    await().until(() -> browser.count(".strip .flag") == 3);

    kafka.commit("nightly-report", "test-topic", 91, 64, 52);
    browser.awaitText("#groups", "nightly-report", "lag: " + (330 - 91 - 64 - 52) + " offsets");
    browser.awaitText("[data-partition='1'] .outside", "at 64");

    cluster.stop("broker-1");
    browser.awaitText("[data-broker='broker-1']", "down", "P0 out of sync", "leads 0 partitions");
    browser.awaitText(
        "#timeline", "broker-1 went down", " now leads ", "broker-1 left the in-sync replicas");
    browser.awaitText("#log", "2 of 3 in sync");
    browser.awaitText("[data-partition='1'] .outside", "at 64");
    browser.resize(1440, 880);
    browser.photograph("dashboard");
    browser.resize(420, 1500);
    assertThat(browser.driver.executeScript("return document.documentElement.scrollWidth"))
        .isEqualTo(420L);
    browser.photograph("dashboard-narrow");
    browser.resize(1440, 810);

    cluster.start("broker-1");
    browser.awaitText("#timeline", "broker-1 came back", "broker-1 is in sync again");
    await().atMost(Duration.ofSeconds(30)).until(() -> browser.count(".behind") == 0);

    AutoCloseable marked = member(MARKUP, "test-consumer-group");
    browser.awaitText("#groups", "3 members", MARKUP);
    marked.close();
    browser.awaitText("#timeline", MARKUP, "left test-consumer-group");
    assertThat(browser.count("img")).isZero();
    assertThat(admin.listGroups().all().get())
        .extracting(GroupListing::groupId)
        .containsExactlyInAnyOrder("test-consumer-group", "nightly-report");
  }

  @Test
  @Order(4)
  void shareGroupsAreShownToo() {
    try (var worker =
        new KafkaShareConsumer<>(
            kafka.config(Map.of("group.id", "workers")),
            new ByteArrayDeserializer(),
            new ByteArrayDeserializer())) {
      worker.subscribe(List.of("test-topic"));
      await()
          .atMost(Duration.ofSeconds(40))
          .pollInSameThread()
          .untilAsserted(() -> {
            worker.poll(Duration.ofMillis(100));
            assertThat(browser.text("#groups"))
                .containsPattern("workersshare group · stable · 1 member.*P0P1P2");
          });
    }
  }

  @Test
  @Order(5)
  void itAnswersOnlyToItsOwnNameAndOnlyReads() throws IOException {
    assertThat(request("GET /api/picture", "localhost"))
        .startsWith("HTTP/1.1 200")
        .contains("broker-1")
        .doesNotContain(PASSWORD);
    assertThat(request("GET /api/picture", "elsewhere.example"))
        .startsWith("HTTP/1.1 403")
        .doesNotContain("broker-1");
    assertThat(request("POST /api/picture", "localhost")).startsWith("HTTP/1.1 405");
    assertThat(request("GET /api/record?offset=x", "localhost")).startsWith("HTTP/1.1 400");
    assertThat(request("GET /../Dashboard.class", "localhost")).startsWith("HTTP/1.1 404");
  }

  @Test
  @Order(6)
  void aClusterThatIsNamedInTheSettingsIsShownToo() {
    Dashboard named =
        kafka.dashboard(
            Map.of(
                "KAFKA_BOOTSTRAP_SERVERS", cluster.bootstrapServers(), "WORKSHOP_PREFIX", "test-"));
    browser.driver.get(named.url());

    browser.awaitText("#brokers", "broker 1", "broker 3");
    browser.find(".strip .record");
    assertThat(browser.text("#topics")).isEqualTo("test-topic");
    assertThat(browser.count(".active")).isZero();
  }

  private static AutoCloseable member(String client, String group) {
    return kafka.member(client, group, "test-topic", Map.of());
  }

  private static String request(String line, String host) throws IOException {
    try (Socket socket = new Socket(Port.LOOPBACK_ADDRESS, dashboard.port())) {
      socket
          .getOutputStream()
          .write(
              (line
                      + " HTTP/1.1\r\nHost: "
                      + host
                      + ":"
                      + dashboard.port()
                      + "\r\nConnection: close\r\n\r\n")
                  .getBytes(UTF_8));
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }

  private static void open(String topic) {
    browser.driver.get(dashboard.url() + "?topic=" + topic);
  }
}
