package workshop.usersapi.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.producer.Callback;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import workshop.workspace.Jvm;

@Tag("maintainers")
class MillionUsersIT {
  private static final int USERS = 1_000_000;
  private static final int CALLERS = 3;

  @Test
  @Timeout(120)
  void aMillionUsersAreStreamedToSeveralCallersInAHeapWithNoRoomForTheirAnswers() throws Exception {
    try (Topic topic = Topic.compacted(3)) {
      long answerBytes = 1;
      AtomicReference<Exception> refusal = new AtomicReference<>();
      Callback onAnswer = (stored, failure) -> refusal.compareAndSet(null, failure);
      for (int id = 0; id < USERS; id++) {
        String user = Json.user(id, "Ada");
        answerBytes += user.length() + 1;
        var _ = topic.producer().send(topic.record(null, id, user), onAnswer);
      }
      topic.producer().flush();
      assertThat(refusal).hasNullValue();

      // The users take about 270 MB, and each answer is 92 MB of JSON.
      Jvm tight = Instance.jvm().options("-Xmx400m", "-XX:+ExitOnOutOfMemoryError");
      try (Instance api = new Instance(topic, tight, Map.of()).ready()) {
        List<InputStream> answers = new ArrayList<>();
        for (int caller = 0; caller < CALLERS; caller++) {
          var request = api.request("GET", "/users", "").build();
          answers.add(Instance.HTTP.send(request, BodyHandlers.ofInputStream()).body());
        }
        // Callers who do not read hold nobody else up.
        assertThat(api.get("/users?after=999998").json()).containsOnly(Json.served(999_999, "Ada"));
        api.send("PUT", "/users/0", Json.user(0, "Eva")).expect(200);

        assertThat(usersInOrder(answers.remove(0))).isEqualTo(USERS);
        for (InputStream answer : answers) {
          assertThat(answer.transferTo(OutputStream.nullOutputStream())).isEqualTo(answerBytes);
        }
      } finally {
        topic.delete();
      }
    }
  }

  private static int usersInOrder(InputStream answer) throws Exception {
    try (MappingIterator<JsonNode> users =
        Json.MAPPER.readerFor(JsonNode.class).readValues(answer)) {
      int count = 0;
      while (users.hasNext() && users.next().path("id").asInt() == count) {
        count++;
      }
      return count;
    }
  }
}
