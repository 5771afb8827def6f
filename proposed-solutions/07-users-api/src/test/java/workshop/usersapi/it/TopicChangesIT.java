package workshop.usersapi.it;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static workshop.usersapi.it.Instance.eventually;
import static workshop.usersapi.it.Json.served;
import static workshop.usersapi.it.Json.user;

import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import workshop.workspace.Jvm;
import workshop.workspace.Workspace;

/** A topic that is unfit, or changes under the cache, never leads to a silently wrong answer. */
class TopicChangesIT {
  @Test
  void aTopicThatDeletesIsRefusedUntilThePrintedCommandHasFixedIt() throws Exception {
    try (Topic topic = Topic.missing().create(1, "delete")) {
      // Only a topic that is not compacted takes a record without a key.
      topic.send(topic.record(0, null, user(1, "No key")));
      topic.send(topic.record(0, new byte[] {0, 0, 0, 1}, user(1, "Short key")));
      topic.send(0, 2, user(2, "Ada"));
      topic.set("cleanup.policy", "compact,delete");
      eventually().until(() -> topic.config().get("cleanup.policy").value().contains(","));

      try (Instance refused = Instance.on(topic)) {
        assertThat(refused.exitStatus()).isEqualTo(2);
        assertThat(refused.output()).contains("compact,delete").doesNotContain("\tat ");
        runPrintedCommand(topic, refused.output());
      }

      try (Instance api = Instance.on(topic).ready()) {
        assertThat(api.users()).containsExactly(served(2, "Ada"));
        topic.send(topic.record(0, new byte[9], user(0, "Long key")));
        api.send("POST", "/users", user(3, "Ada")).expect(201);
        assertThat(api.users()).containsExactly(served(2, "Ada"), served(3, "Ada"));
        assertThat(api.health().path("skippedRecords").asInt()).isEqualTo(3);
      }
    }
  }

  @Test
  void addedPartitionsEndTheProgramAndAnIdInTwoIsAConflict() throws Exception {
    try (Topic topic = Topic.compacted(1)) {
      topic.send(0, 1, user(1, "First"));
      topic.send(0, 2, user(2, "First"));
      try (Instance api = Instance.on(topic).ready()) {
        topic.growTo(2);
        assertThat(api.exitStatus()).isEqualTo(2);
        assertThat(api.output()).contains("more partitions", "Start the program again");
      }
      topic.send(1, 1, user(1, "Second"));
      topic.send(1, 2, null);

      try (Instance api = Instance.on(topic).ready()) {
        api.get("/users/1").problem(409);
        api.get("/users/2").problem(409);
        assertThat(api.users()).hasSize(2).allMatch(entry -> entry.has("conflict"));

        // A write reaches only one of the two partitions, so it must not claim success.
        api.send("PUT", "/users/1", user(1, "Third")).problem(409);
        api.send("DELETE", "/users/2", "").problem(409);
        api.send("POST", "/users", user(3, "Ada")).expect(201);
        assertThat(api.health().path("conflictingIds").asInt()).isEqualTo(2);
      }
    }
  }

  @Test
  void aMissingTopicIsNamed() throws Exception {
    try (Topic topic = Topic.missing();
        Instance api = Instance.on(topic)) {
      assertThat(api.exitStatus()).isEqualTo(2);
      assertThat(api.output()).contains("does not exist").doesNotContain("\tat ");
    }
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "A broker there deletes no topic.")
  void aTopicDeletedAndCreatedAgainEndsTheProgram() throws Exception {
    try (Topic topic = Topic.compacted(1);
        Instance api = Instance.on(topic).ready()) {
      // The log was empty, so the reader's position is as valid in the new one as in the old.
      topic.delete();
      topic.create(1, "compact");

      assertThat(api.exitStatus()).isEqualTo(2);
      assertThat(api.output()).contains("no longer matches", "Start the program again");
    }
  }

  @Test
  void clientSettingsThatClashEndTheProgramWithTheirName(@TempDir Path folder) throws Exception {
    Path client = Files.writeString(folder.resolve("client.properties"), "retries=0");
    Map<String, String> variables = Map.of("WORKSHOP_CLIENT_CONFIG", client.toString());
    try (Topic topic = Topic.compacted(1);
        Instance api = new Instance(topic, Instance.jvm().quickStart(), variables)) {
      assertThat(api.exitStatus()).isEqualTo(2);
      assertThat(api.output())
          .contains("retries", "WORKSHOP_CLIENT_CONFIG")
          .doesNotContain("\tat ");
    }
  }

  private static void runPrintedCommand(Topic topic, String output) throws Exception {
    Matcher command = Pattern.compile("\\./kafka-exec\\.sh \"(.+)\"").matcher(output);
    assertThat(command.find()).as(output).isTrue();
    ProcessBuilder kafkaExec =
        new Jvm(Workspace.current(), "workshop-distribution")
            .quickStart()
            .running("workshop.distribution.KafkaExec", List.of(command.group(1)));
    Process tool =
        topic.aimedAt(kafkaExec).redirectErrorStream(true).redirectOutput(Redirect.DISCARD).start();
    try {
      assertThat(tool.onExit().get(60, SECONDS).exitValue()).as(command.group()).isZero();
    } finally {
      tool.destroyForcibly();
    }
  }
}
