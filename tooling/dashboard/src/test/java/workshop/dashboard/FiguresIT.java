package workshop.dashboard;

import static org.assertj.core.api.Assertions.assertThat;
import static workshop.dashboard.Browser.SOON;
import static workshop.dashboard.WatchedCluster.key;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.AcknowledgeType;
import org.apache.kafka.clients.consumer.KafkaShareConsumer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each figure on the page, beside what Kafka's own tool prints for it. */
@Tag("maintainers")
class FiguresIT {
  private static WatchedCluster kafka;
  private static Browser browser;
  private static Dashboard dashboard;

  /** Three partitions that differ, with a deleted head, an open transaction and a broker down. */
  @BeforeAll
  static void start(@TempDir Path folder) throws Exception {
    kafka = new WatchedCluster(folder);
    browser = kafka.started(Browser.chromium());
    kafka.start(3);
    kafka.create("orders", 3, Map.of("retention.ms", "7200000"));
    kafka.create("jobs", 1, Map.of());
    for (int i = 0; i < 60; i++) {
      kafka.producer.send(new ProducerRecord<>("orders", i * i % 7 % 3, key(i), new byte[1]));
      kafka.producer.send(new ProducerRecord<>("jobs", key(i), new byte[1]));
    }
    kafka.producer.flush();
    var head = Map.of(new TopicPartition("orders", 1), RecordsToDelete.beforeOffset(4));
    kafka.admin.deleteRecords(head).all().get();
    var open =
        kafka.producer(Map.of("transactional.id", "open", "transaction.timeout.ms", 600_000));
    open.initTransactions();
    open.beginTransaction();
    open.send(new ProducerRecord<>("orders", 2, key(1), new byte[1])).get();
    kafka.commit("report", "orders", 2, 11, 5);
    kafka.cluster.stop("broker-3");
    dashboard = kafka.dashboard(Map.of());
  }

  @AfterAll
  static void stop() throws Exception {
    kafka.close();
  }

  @Test
  void leadersReplicasSettingsAndTheController() throws Exception {
    browser.driver.get(dashboard.url() + "?topic=orders");
    String topics = kafka.tool("kafka-topics --describe --exclude-internal");
    String partition = "Partition: (\\d+)\\s+Leader: (\\d)\\s+Replicas: (\\S+)\\s+Isr: (\\S+)";
    for (MatchResult row : rows(topics, "orders\\s+" + partition, 3)) {
      int inSync = row.group(4).split(",").length;
      int replicas = row.group(3).split(",").length;
      browser.awaitText(
          facts(row.group(1)),
          "led by broker-%s · %d of %d in sync".formatted(row.group(2), inSync, replicas));
      browser.awaitText(tile(row.group(1)) + " .sync", inSync + "/" + replicas);
      for (String id : row.group(3).split(",", -1)) {
        String role = row.group(4).contains(id) ? "in sync" : "out of sync";
        browser.awaitText(
            "[data-broker='broker-" + id + "']",
            "P" + row.group(1) + " " + (id.equals(row.group(2)) ? "★ leader" : role));
      }
    }
    for (String id : List.of("1", "2", "3")) {
      long led = rows(topics, partition, 4).stream().filter(it -> it.group(2).equals(id)).count();
      browser.awaitText("[data-broker='broker-" + id + "']", "leads " + led + " partition");
    }
    browser.awaitText("#log h2", rows(topics, "retention\\.ms=\\d+", 1).getFirst().group());

    String quorum = kafka.tool("kafka-metadata-quorum", "describe --status");
    browser.driver.get(
        kafka.dashboard(Map.of("KAFKA_BOOTSTRAP_SERVERS", kafka.cluster.bootstrapServers())).url());
    String leader = rows(quorum, "LeaderId:\\s+(\\d+)", 1).getFirst().group(1);
    browser.awaitText("[data-broker='controller " + leader + "']", "up");
  }

  @Test
  void offsetsAndCounts() throws Exception {
    browser.driver.get(dashboard.url() + "?topic=orders");
    String offset = "orders:(\\d):(\\d+)";
    for (MatchResult row :
        rows(kafka.tool("kafka-get-offsets --topic orders --time -2"), offset, 3)) {
      browser.awaitText(facts(row.group(1)), "start " + row.group(2) + ",");
    }
    for (MatchResult row : rows(kafka.tool("kafka-get-offsets --topic orders"), offset, 3)) {
      browser.awaitText(facts(row.group(1)), "end " + row.group(2) + " ");
    }
    String producers =
        kafka.tool("kafka-transactions", "describe-producers --topic orders --partition 2");
    String openSince =
        rows(producers, "(?m)^\\d+\\s.*\\d\\s+(\\d{1,3})\\s*$", 1).getFirst().group(1);
    browser.awaitText(facts("2"), "last stable offset " + openSince + " ");
    String read =
        kafka.tool(
            "kafka-console-consumer --topic orders --partition 1 --offset earliest --timeout-ms 2000");
    browser.awaitText(
        facts("1"), "· " + rows(read, "total of (\\d+)", 1).getFirst().group(1) + " records");
  }

  @Test
  void aConsumerGroupsOffsetsLagAndMembers() throws Exception {
    browser.driver.get(dashboard.url() + "?topic=orders");
    String described = kafka.tool("kafka-consumer-groups --describe --group report");
    browser.awaitText("#groups", "report");
    String letter = browser.text("[data-key='report'] h3 .flag");
    long total = 0;
    for (MatchResult row : rows(described, "report +orders +(\\d) +(\\d+) +\\d+ +(\\d+)", 3)) {
      browser.awaitText(
          "[data-partition='%s'] [data-key='%s'] .flag".formatted(row.group(1), row.group(2)),
          letter);
      browser.awaitTexts(tile(row.group(1)) + " [title$='report']", letter + " " + row.group(3));
      total += Long.parseLong(row.group(3));
    }
    browser.awaitText("[data-key='report']", "empty · 0 members", "lag: " + total + " offsets");

    kafka.member("one", "readers", "orders", Map.of());
    kafka.member("two", "readers", "orders", Map.of());
    SOON.until(() -> browser.count(".member:has(.owned)") == 2 && browser.count(".owned") == 3);
    String members = kafka.tool("kafka-consumer-groups --describe --group readers");
    for (MatchResult row : rows(members, "readers +orders +(\\d) .* (\\S+) +/\\S+ +(one|two)", 3)) {
      browser.awaitText(
          ".member:has([title='" + row.group(2) + "'])", row.group(3), "P" + row.group(1));
    }
  }

  @Test
  void aShareGroupsStartAndLagWhileOneJobIsSlow() throws Exception {
    var earliest = new ConfigEntry("share.auto.offset.reset", "earliest");
    kafka
        .admin
        .incrementalAlterConfigs(
            Map.of(
                new ConfigResource(ConfigResource.Type.GROUP, "workers"),
                List.of(new AlterConfigOp(earliest, AlterConfigOp.OpType.SET))))
        .all()
        .get();
    kafka.cluster.start("broker-3");
    Map<String, Object> config =
        Map.of("group.id", "workers", "share.acknowledgement.mode", "explicit");
    var bytes = new ByteArrayDeserializer();
    try (var worker = new KafkaShareConsumer<>(kafka.config(config), bytes, bytes)) {
      worker.subscribe(List.of("jobs"));
      List<Long> done = new ArrayList<>();
      SOON.pollInSameThread()
          .until(() -> {
            for (var job : worker.poll(Duration.ofMillis(100))) {
              worker.acknowledge(
                  job, job.offset() == 2 ? AcknowledgeType.RELEASE : AcknowledgeType.ACCEPT);
              done.add(job.offset());
            }
            return done.contains(59L);
          });
      worker.commitSync();
    }
    kafka.cluster.stop("broker-3");

    browser.driver.get(dashboard.url() + "?topic=jobs");
    browser.awaitText("[data-key='workers']", "share group", "lag: 1 record");
    String described = kafka.tool("kafka-share-groups --describe --group workers");
    MatchResult row = rows(described, "workers +jobs +0 +(\\d+) +(\\d+)", 1).getFirst();
    browser.awaitText("[data-key='workers']", "lag: " + row.group(2) + " record");
    // The start offset that Kafka has stored may trail the first unfinished job.
    String start = row.group(1);
    assertThat(start).isIn("0", "1", "2");
    assertThat(browser.find(".strip [data-key='" + start + "'] .flag").getDomAttribute("title"))
        .contains("finished every record before offset " + start + ",");
  }

  private static List<MatchResult> rows(String output, String regex, int count) {
    List<MatchResult> rows = Pattern.compile(regex).matcher(output).results().toList();
    assertThat(rows).as("%s in:%n%s", regex, output).hasSize(count);
    return rows;
  }

  private static String facts(String partition) {
    return "[data-partition='" + partition + "'] .facts";
  }

  private static String tile(String partition) {
    return ".tile[data-first='" + partition + "']";
  }
}
