package workshop.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.avro.SchemaNormalization.parsingFingerprint64;
import static org.assertj.core.api.Assertions.assertThat;
import static workshop.dashboard.Browser.SOON;
import static workshop.dashboard.WatchedCluster.key;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.message.BinaryMessageEncoder;
import org.apache.avro.util.RandomData;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;

/** What a reader sees and does, on one real broker. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class PageIT {
  private WatchedCluster kafka;
  private Browser browser;
  private Dashboard dashboard;

  Browser newBrowser() {
    return Browser.chromium();
  }

  @BeforeAll
  void start(@TempDir Path folder) {
    kafka = new WatchedCluster(folder);
    browser = kafka.started(newBrowser());
    kafka.start(1);
    dashboard = kafka.dashboard(Map.of());
  }

  @AfterAll
  void stop() throws Exception {
    kafka.close();
  }

  @Test
  void eachIsolationLevelShowsWhatARealConsumerGets() throws Exception {
    kafka.create("ledger", 1, Map.of());
    var quick = transactional("quick");
    var slow = transactional("slow");
    begin(quick, "a").commitTransaction();
    begin(quick, "b").abortTransaction();
    awaitEnd("ledger", 4);
    begin(slow, "c");
    begin(quick, "d").abortTransaction();
    begin(quick, "e").commitTransaction();
    awaitEnd("ledger", 9);
    send("ledger", "f");

    open("?topic=ledger");
    browser.awaitTexts(
        ".strip .cell", "a", "commit", "b", "abort", "c", "d", "abort", "e", "commit", "f", "end");
    browser.awaitTexts(".strip .aborted", "b", "d");
    browser.awaitTexts(".strip .open", "c");
    browser.awaitTexts(".strip .stable .cell", "c");
    browser.awaitText(".partition .facts", "last stable offset 4", "6 records · 2 of them aborted");
    browser.awaitTexts(".strip button", keysRead("read_uncommitted", 10));
    browser.photograph("dashboard-transactions");
    browser.choose("#isolation", "read_committed");
    browser.awaitTexts(".strip button", keysRead("read_committed", 4));

    slow.commitTransaction();
    browser.awaitTexts(".strip button", "a", "c", "e", "f");
    assertThat(keysRead("read_committed", 11)).containsExactly("a", "c", "e", "f");
    assertThat(browser.count(".strip .gap, .strip .stable")).isZero();
    browser.choose("#isolation", "read_uncommitted");
    browser.find("[data-offset='5']").click();
    browser.awaitText("#record", "offset 5", "in an aborted transaction");
  }

  @Test
  void focusStaysOnItsRecordHoweverManyArrive() throws Exception {
    kafka.create("focus", 2, Map.of());
    sendNumbers("focus", 36);
    open("?topic=focus");
    browser.find("[data-offset='24']").sendKeys(Keys.ARROW_RIGHT);

    sendNumbers("focus", 6);
    browser.find("[data-offset='41']");
    assertThat(focused().getDomAttribute("data-offset")).isEqualTo("25");
    sendNumbers("focus", 100);
    browser.awaitText("[data-partition='0']", "end 142", "paused");
    focused().sendKeys(Keys.ENTER);
    browser.awaitText("#record", "focus-0, offset 25", "Timestamp");

    focused().sendKeys(Keys.ESCAPE);
    browser.find("[data-partition='0'] [aria-label^='Follow']").click();
    browser.find("[data-offset='141']");
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "A broker there deletes no topic.")
  void theTopicAndTheLettersStayAsOthersComeAndGo() throws Exception {
    kafka.create("b-first", 1, Map.of());
    kafka.commit("m-group", "b-first", 0);
    kafka.commit("n-group", "b-first", 0);
    // The page keeps the first topic that it is shown, so the dashboard must know this one by then.
    open("?topic=b-first");
    browser.awaitText("#topics", "b-first");
    browser.find("[data-partition='0']");
    open("");
    browser.awaitText("#log h2", "b-first");
    browser.awaitText("#groups", "m-group", "n-group");
    String heading = browser.text("[data-key='n-group'] h3");
    browser.driver.executeScript("document.getElementById('topics').focus()");

    kafka.create("a-earlier", 1, Map.of());
    kafka.commit("a-group", "b-first", 0);
    kafka.commit("b-group", "b-first", 0);
    kafka.admin.deleteConsumerGroups(List.of("m-group")).all().get();
    browser.awaitText("#topics", "a-earlier");
    SOON.untilAsserted(() ->
        assertThat(browser.text("#groups"))
            .contains("a-group", "b-group")
            .doesNotContain("m-group"));

    assertThat(browser.text("#log h2")).startsWith("b-first");
    assertThat(browser.find("#topics").getDomProperty("value")).isEqualTo("b-first");
    assertThat(browser.text("[data-key='n-group'] h3")).isEqualTo(heading);
    assertThat(browser.texts(".group h3 .flag")).doesNotHaveDuplicates();
  }

  @Test
  void aStripSaysWhetherItFollowsAndAnOffsetIsMarkedOrRefused() throws Exception {
    kafka.create("paging", 1, Map.of());
    sendNumbers("paging", 1300);
    open("?topic=paging");
    browser.awaitText(".pager", "following");

    goTo(" 1,005 ");
    browser.find(".marked [data-offset='1005']");
    for (String typed : List.of("1o05", "1,5", "-3", "", "1301", "9".repeat(30))) {
      goTo(typed);
      browser.awaitText(".refusal", typed + (typed.matches("\\d+") ? "." : "”"), "from 0 to 1300");
      assertThat(browser.count(".marked [data-offset='1005']")).isOne();
    }
    assertThat(browser.text(".pager")).contains("paused");

    browser.find("[aria-label^='Newer']").click();
    browser.find("[data-offset='1120']");
    browser.find("[aria-label^='Newer']").click();
    browser.awaitText(".pager", "following");
    sendNumbers("paging", 200);
    browser.find("[data-offset='1499']");
  }

  @Test
  void aReloadKeepsTheViewAndBackUndoesOneStep() throws Exception {
    kafka.create("history", 1, Map.of());
    sendNumbers("history", 300);
    open("?topic=history&partition=x&from0=y&keys=z");
    browser.find("[data-offset='299']");
    goTo("7");
    browser.choose("#key-format", "hex");
    int dark = browser.count("html.dark");
    browser.find("#theme").click();

    browser.driver.navigate().refresh();
    browser.awaitText(".marked", "00 07");
    assertThat(browser.find("#key-format").getDomProperty("value")).isEqualTo("hex");
    assertThat(browser.count("html.dark")).isEqualTo(1 - dark);
    browser.find("#theme").click();

    browser.driver.navigate().back();
    browser.awaitTexts(".marked .cell", "7");
    browser.driver.navigate().back();
    browser.find("[data-offset='299']");
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "A broker there deletes no topic.")
  void aSmallerTopicOfTheSameNameIsShownFromItsStart() throws Exception {
    kafka.create("shrinks", 8, Map.of());
    open("?topic=shrinks");
    browser.find("nav [data-first='6']").click();
    browser.find("[data-partition='7'] .strip");

    kafka.admin.deleteTopics(List.of("shrinks")).all().get();
    browser.awaitText("#log", "There is no topic named shrinks");
    kafka.create("shrinks", 2, Map.of());
    browser.find("[data-partition='1'] .strip");
    open("?topic=shrinks&partition=12");
    browser.find("[data-partition='1'] .strip");
  }

  @Test
  void noLabelIsClippedOrReadsAsAnother() throws Exception {
    kafka.create("labels", 1, Map.of());
    kafka.producer.send(new ProducerRecord<>("labels", key(20591), new byte[1])).get();
    kafka.producer.send(new ProducerRecord<>("labels", key(7), new byte[1])).get();
    String same = "x".repeat(300);
    for (String key :
        List.of("user-1", "order-1", "7", "customer-1-in-europe", "customer-2-in-europe")) {
      send("labels", key);
    }
    send("labels", "顧客番号一二三四");
    send("labels", same + "1");
    send("labels", same + "2");
    String client = "consumer-test-consumer-group-with-a-long-name-";
    kafka.member(client + 1, "labels", "labels", Map.of());
    kafka.member(client + 2, "labels", "labels", Map.of());
    open("?topic=labels");
    browser.resize(390, 1400);
    try {
      browser.awaitText("#groups", client + 1, client + 2);
      browser.find("[data-offset='9']");
      browser.photograph("dashboard-labels");

      assertThat(browser.texts(".strip button"))
          .contains("20591", "user-1", "order-1")
          .doesNotHaveDuplicates();
      assertThat(browser.find("[data-offset='2']").getCssValue("background-color"))
          .isNotEqualTo(browser.find("[data-offset='3']").getCssValue("background-color"));
      String clipped =
          """
          return [...document.querySelectorAll('html, .strip .cell, .client, .flag')]
            .filter(it => it.scrollWidth > it.clientWidth + 1 && it.clientWidth > 0)
            .map(it => it.textContent)
          """;
      assertThat((List<?>) browser.driver.executeScript(clipped)).isEmpty();
    } finally {
      browser.resize(1440, 810);
    }
  }

  @Test
  void bytesWithNoSchemaAreLabelledAndWhatIsCutIsSaid() throws Exception {
    kafka.create("bytes", 1, Map.of());
    byte[] wireFormat = HexFormat.of().parseHex("000000002a046869");
    var record = new ProducerRecord<>("bytes", key(5), wireFormat);
    for (int i = 0; i < 120; i++) {
      record.headers().add("h" + i, new byte[i == 0 ? 5000 : 1]);
    }
    kafka.producer.send(record).get();

    open("?topic=bytes&open=0:0");
    browser.awaitText(
        "#record",
        "wire format, with schema id 42. That schema was not found. As a number, it would be 704931945",
        "the first 100 of 120 headers",
        "cut: the first 4,096 of 5,000 bytes");
    assertThat(browser.texts("#record pre").subList(0, 2))
        .map(text -> text.replaceAll(" +", " "))
        .containsExactly("5", "00 00 00 00 2a 04 68 69 ····*·hi");
  }

  @Test
  void avroReadsAsItsOwnLibraryReadsItAndDamagedBytesAreNotDecoded() throws Exception {
    Schema schema =
        new Schema.Parser()
            .parse(
                """
                {"type": "record", "name": "Tree", "namespace": "a.b", "fields": [
                  {"name": "nothings", "type": {"type": "array", "items": "null"}},
                  {"name": "kind", "type": ["null", {"type": "enum", "name": "Kind", "symbols": ["X", "Y"]}]},
                  {"name": "again", "type": "Kind"},
                  {"name": "flag", "type": "boolean"},
                  {"name": "count", "type": {"type": "int", "logicalType": "date"}},
                  {"name": "id", "type": "long"},
                  {"name": "share", "type": "double"},
                  {"name": "weight", "type": "float"},
                  {"name": "raw", "type": "bytes"},
                  {"name": "hash", "type": {"type": "fixed", "name": "Hash", "size": 3}},
                  {"name": "tags", "type": {"type": "map", "values": "string"}},
                  {"name": "child", "type": ["null", "a.b.Tree"]}]}
                """);
    kafka.create("trees", 1, Map.of());
    kafka.create("tree-schemas", 1, Map.of());
    byte[] fingerprint = Long.toHexString(parsingFingerprint64(schema)).getBytes(UTF_8);
    kafka.producer.send(
        new ProducerRecord<>("tree-schemas", fingerprint, schema.toString().getBytes(UTF_8)));
    var encoder = new BinaryMessageEncoder<Object>(GenericData.get(), schema);
    List<String> expected = new ArrayList<>();
    byte[] value = {};
    for (Object tree : new RandomData(schema, 4, 11)) {
      expected.add(tree.toString());
      value = encoder.encode(tree).array();
      kafka.producer.send(new ProducerRecord<>("trees", value));
    }
    // Too short, too long, and an array that claims a thousand million items.
    byte[] endless =
        ByteBuffer.allocate(15)
            .put(value, 0, 10)
            .put(HexFormat.of().parseHex("80a8d6b907"))
            .array();
    for (byte[] damaged :
        List.of(
            Arrays.copyOf(value, value.length - 1),
            Arrays.copyOf(value, value.length + 1),
            endless)) {
      kafka.producer.send(new ProducerRecord<>("trees", damaged));
    }
    kafka.producer.flush();
    open("?topic=trees");
    browser.awaitText("#topics", "tree-schemas");

    ObjectMapper json = new ObjectMapper();
    for (int offset = 0; offset < expected.size() + 3; offset++) {
      open("?topic=trees&open=0:" + offset);
      if (offset < expected.size()) {
        browser.awaitText("#record", "Decoded from");
        assertThat(json.readTree(browser.texts("#record pre").get(1)))
            .isEqualTo(json.readTree(expected.get(offset)));
      } else {
        browser.awaitText("#record", "cannot be read as Avro");
      }
    }
  }

  @Test
  @Tag("maintainers")
  void aHotAndAStuckPartitionStandOutAmongAHundred() throws Exception {
    kafka.create("wide", 100, Map.of());
    kafka.producer.send(new ProducerRecord<>("wide", 58, null, new byte[1])).get();
    kafka.commit("billing", "wide", new long[70]);
    kafka.member("billing-1", "billing", "wide", Map.of("enable.auto.commit", false));
    open("?topic=wide");

    SOON.untilAsserted(() -> {
      for (int i = 0; i < 10; i++) {
        kafka.producer.send(new ProducerRecord<>("wide", 83, null, new byte[1]));
      }
      assertThat(browser.texts(".tile:is(.hot, .stuck) b")).containsExactly("P58 stuck", "P83 hot");
    });
    browser.photograph("dashboard-overview");
    assertThat(browser.count(".tile")).isEqualTo(100);
    assertThat(browser.text(".tile.stuck")).matches("P58 stuck0/s[A-Z] 11/1");

    // In one script, so that no answer can arrive in between.
    String clickAndRead =
        "document.querySelector('.tile.hot').click(); return document.querySelector('.facts').textContent";
    assertThat((String) browser.driver.executeScript(clickAndRead)).contains("loading…");
    browser.find("[data-partition='83'] .record");
  }

  @Test
  void theAdviceToRestartHasThePort() {
    Dashboard other = kafka.dashboard(Map.of());
    browser.driver.get(other.url());
    browser.awaitText("#brokers", "● up", "also the controller");
    other.close();
    browser.awaitText("#problem", "./workshop dashboard --port " + other.port());
  }

  private void open(String query) {
    browser.driver.get(dashboard.url() + query);
  }

  private WebElement focused() {
    return browser.driver.switchTo().activeElement();
  }

  private void goTo(String typed) {
    WebElement input = browser.find(".pager input");
    input.clear();
    input.sendKeys(typed, Keys.ENTER);
  }

  private void send(String topic, String key) throws Exception {
    kafka.producer.send(new ProducerRecord<>(topic, key.getBytes(UTF_8), new byte[1])).get();
  }

  private void sendNumbers(String topic, int count) {
    for (int i = 0; i < count; i++) {
      kafka.producer.send(new ProducerRecord<>(topic, 0, key(i), new byte[1]));
    }
    kafka.producer.flush();
  }

  private KafkaProducer<byte[], byte[]> transactional(String id) {
    var producer = kafka.producer(Map.of("transactional.id", id, "compression.type", "gzip"));
    producer.initTransactions();
    return producer;
  }

  private static KafkaProducer<byte[], byte[]> begin(
      KafkaProducer<byte[], byte[]> producer, String key) throws Exception {
    producer.beginTransaction();
    producer.send(new ProducerRecord<>("ledger", key.getBytes(UTF_8), new byte[1])).get();
    return producer;
  }

  /** A marker is written after the call that ends its transaction has returned. */
  private void awaitEnd(String topic, long end) {
    try (var consumer = kafka.consumer(Map.of())) {
      var partition = new TopicPartition(topic, 0);
      SOON.until(() -> consumer.endOffsets(List.of(partition)).get(partition) == end);
    }
  }

  private String[] keysRead(String isolation, long end) {
    List<String> keys = new ArrayList<>();
    var partition = new TopicPartition("ledger", 0);
    try (var consumer =
        kafka.consumer(Map.of("isolation.level", isolation, "fetch.max.wait.ms", 10))) {
      consumer.assign(List.of(partition));
      consumer.seek(partition, 0);
      SOON.until(() -> {
        consumer.poll(Duration.ofMillis(50)).forEach(it -> keys.add(new String(it.key(), UTF_8)));
        return consumer.position(partition) == end;
      });
      assertThat(consumer.endOffsets(List.of(partition))).containsEntry(partition, end);
    }
    return keys.toArray(String[]::new);
  }
}
