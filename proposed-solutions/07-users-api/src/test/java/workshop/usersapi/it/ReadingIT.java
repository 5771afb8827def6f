package workshop.usersapi.it;

import static org.assertj.core.api.Assertions.assertThat;
import static workshop.usersapi.it.Instance.eventually;
import static workshop.usersapi.it.Json.served;
import static workshop.usersapi.it.Json.user;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** What the cache holds, and when it says so, for each shape that a log can have. */
class ReadingIT {
  @Test
  void isHealthyFromTheLastPartitionsEndAndEndsWithItsReader(@TempDir Path folder)
      throws Exception {
    try (Topic topic = Topic.compacted(3)) {
      // A fetch brings one batch of each partition, so partition 1 ends long after the others.
      for (int id = 0; id < 20; id++) {
        topic.send(id < 3 ? id : 1, id, user(id, "Ada"));
      }
      sendFault(topic, 20, ReaderFaults.STALL);

      try (Instance api = withReaderFaults(topic, folder)) {
        api.awaitOutput(ReaderFaults.STALL);
        api.awaitOutput("Listening");
        assertThat(api.get("/healthz").expect(503).json().path("status").asText())
            .isEqualTo("loading");
        for (String path : List.of("/healthz", "/users", "/users/0")) {
          api.get(path).expect(503);
          api.send("HEAD", path, "").expect(503);
        }
        api.send("POST", "/users", user(99, "Early")).problem(503);

        api.closeInput();
        assertThat(api.ready().users()).hasSize(21);

        sendFault(topic, 21, ReaderFaults.DIE);
        assertThat(api.exitStatus()).isEqualTo(1);
        assertThat(api.output()).contains(ReaderFaults.DIE);
      }
    }
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "A broker there never compacts.")
  void aRestartedInstanceEqualsARunningOneAfterCompaction() throws Exception {
    List<String> unreadable =
        List.of("{\"id\":10,", "null", "", "{\"id\":13}", user(99, "Another id"), "[]");
    try (Topic topic = Topic.compacted(2);
        Instance running = Instance.on(topic)) {
      topic.send(0, 1, user(1, "Old"));
      topic.send(1, 2, user(2, "Old"));
      for (int i = 0; i < unreadable.size(); i++) {
        topic.send(0, 10 + i, user(10 + i, "Old"));
      }
      eventually().until(() -> running.ready().users().size() == 2 + unreadable.size());

      for (int i = 0; i < unreadable.size(); i++) {
        topic.send(0, 10 + i, unreadable.get(i));
      }
      topic.send(0, 1, user(1, "New"));
      topic.send(1, 2, null);
      eventually().untilAsserted(() -> assertThat(running.users()).containsOnly(served(1, "New")));
      compact(topic);
      // Every partition now ends in a marker, at an offset that no poll returns.
      topic.openTransaction(3, "Committed").commitTransaction();
      topic.openTransaction(3, "Aborted").abortTransaction();

      List<JsonNode> expected =
          List.of(served(1, "New"), served(3, "Committed"), served(4, "Committed"));
      try (Instance restarted = Instance.on(topic).ready()) {
        assertThat(restarted.users()).isEqualTo(expected);
        assertThat(running.users()).isEqualTo(expected);
        for (Instance api : List.of(running, restarted)) {
          api.get("/users/10").problem(404);
          assertThat(api.health().path("unreadableValues").asInt()).isEqualTo(unreadable.size());
          assertThat(api.output()).contains("Unreadable: partition 0, offset 7");
        }
      }
    }
  }

  @Test
  void anOpenTransactionIsNotServedAndHoldsAWriteUpForABoundedTime() throws Exception {
    try (Topic topic = Topic.compacted(1)) {
      topic.send(0, 1, user(1, "Before"));
      var transaction = topic.openTransaction(2, "Aborted");
      try (Instance api = Instance.on(topic).ready()) {
        Answer held = api.send("POST", "/users", user(3, "Behind")).expect(202);

        assertThat(held.time()).isLessThan(Duration.ofSeconds(10));
        assertThat(held.json().path("visible").asBoolean(true)).isFalse();
        assertThat(held.json().path("detail").asText()).contains("open transaction");
        assertThat(api.users()).containsExactly(served(1, "Before"));

        transaction.abortTransaction();
        eventually().until(() -> api.get("/users/3").status() == 200);
        assertThat(api.users()).containsExactly(served(1, "Before"), served(3, "Behind"));
      }
    }
  }

  /** Returns when the cleaner has removed every old value. It leaves the newest segment alone. */
  private static void compact(Topic topic) throws Exception {
    topic.set("min.cleanable.dirty.ratio", "0");
    topic.set("segment.ms", "1");
    eventually()
        .untilAsserted(() -> {
          topic.send(0, -1, null);
          topic.send(1, -2, null);
          assertThat(topic.values()).noneMatch(value -> value != null && value.contains("Old"));
        });
  }

  private static void sendFault(Topic topic, long id, String fault) throws Exception {
    var record = topic.record(1, id, user(id, "Ada"));
    record.headers().add(fault, new byte[0]);
    topic.send(record);
  }

  private static Instance withReaderFaults(Topic topic, Path folder) throws Exception {
    Path classes =
        Path.of(ReaderFaults.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    Path client =
        Files.write(
            folder.resolve("client.properties"),
            List.of(
                "interceptor.classes=" + ReaderFaults.class.getName(),
                "max.partition.fetch.bytes=1"));
    return new Instance(
        topic,
        Instance.jvm().quickStart().alsoOnClassPath(List.of(classes)),
        Map.of("WORKSHOP_CLIENT_CONFIG", client.toString()));
  }
}
