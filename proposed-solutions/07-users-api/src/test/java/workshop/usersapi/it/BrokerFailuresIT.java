package workshop.usersapi.it;

import static org.assertj.core.api.Assertions.assertThat;
import static workshop.usersapi.it.Instance.eventually;
import static workshop.usersapi.it.Json.served;
import static workshop.usersapi.it.Json.user;

import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import workshop.cluster.Cluster;
import workshop.cluster.LocalCluster;
import workshop.cluster.Node;
import workshop.workspace.FreePorts;
import workshop.workspace.Workspace;

@Tag("maintainers")
class BrokerFailuresIT {
  private static final int WRITERS = 8;
  private static final int MORE_THAN_THE_SERVER_HAS_THREADS = 300;

  @TempDir static Path state;
  private static Cluster cluster;

  @BeforeAll
  static void layOut() {
    cluster = new LocalCluster(Workspace.current().withState(state), 3, FreePorts.range());
  }

  @BeforeEach
  void startWhatIsDown() {
    cluster.up();
  }

  @AfterAll
  static void stop() {
    cluster.down(true);
  }

  @Test
  void noAcknowledgedWriteIsLostWhenALeaderIsKilledUnderLoad() throws Exception {
    try (Topic topic = new Topic(cluster.bootstrapServers()).createReplicated();
        Instance api = Instance.on(topic).ready()) {
      Map<Long, Answer> answers = writeWhileKilling(api, leaderOf(topic));

      Set<Long> acknowledged = new HashSet<>(answers.keySet());
      acknowledged.removeIf(id -> answers.get(id).status() == 503);
      assertThat(answers.values()).extracting(Answer::status).isSubsetOf(201, 202, 503);
      try (Instance restarted = Instance.on(topic).ready()) {
        Set<Long> stored =
            restarted.users().stream().map(it -> it.get("id").asLong()).collect(Collectors.toSet());
        acknowledged.removeAll(stored);
        assertThat(acknowledged).as("acknowledged and lost").isEmpty();
        eventually().untilAsserted(() -> assertThat(api.users()).isEqualTo(restarted.users()));
      }
    }
  }

  @Test
  void withAllBrokersDownReadsGoOnAndWritesFailUntilTheyReturn() throws Exception {
    try (Topic topic = new Topic(cluster.bootstrapServers()).createReplicated();
        Instance api = Instance.on(topic).ready()) {
      eventually().until(() -> api.send("POST", "/users", user(1, "Before")).status() == 201);
      cluster.brokers().forEach(broker -> cluster.kill(broker.name()));

      Stream.of(
              api.request("POST", "/users", user(2, "During")),
              api.request("POST", "/users/batch", Json.users(LongStream.range(10, 1000))),
              api.request("DELETE", "/users/3", ""))
          .map(api::call)
          .toList()
          .forEach(write -> assertThat(failed(write).time()).isLessThan(Duration.ofSeconds(5)));
      eventually().until(() -> api.health().path("status").asText().equals("degraded"));
      assertThat(api.health().path("kafka").asText()).isEqualTo("unreachable");

      List<CompletableFuture<Answer>> crowd =
          Stream.generate(() -> api.call(api.request("DELETE", "/users/3", "")))
              .limit(MORE_THAN_THE_SERVER_HAS_THREADS)
              .toList();
      eventually()
          .until(() -> {
            Answer read = api.get("/users/1");
            assertThat(read.json()).isEqualTo(served(1, "Before"));
            // Behind the writes, it would wait for seconds.
            assertThat(read.time()).isLessThan(Duration.ofSeconds(2));
            return crowd.stream().allMatch(CompletableFuture::isDone);
          });
      crowd.forEach(BrokerFailuresIT::failed);

      cluster.up();
      eventually().until(() -> api.health().path("status").asText().equals("ok"));
      eventually().until(() -> api.send("POST", "/users", user(2, "After")).status() == 201);
      assertThat(api.get("/users?limit=2").json())
          .containsExactly(served(1, "Before"), served(2, "After"));
    }
  }

  @Test
  void aStartWhileAPartitionHasNoLeaderWaitsForItsBroker() throws Exception {
    try (Topic topic = new Topic(cluster.bootstrapServers()).create(1, "compact")) {
      topic.send(0, 1, user(1, "Ada"));
      cluster.stop(leaderOf(topic).name());
      try (Instance api = Instance.on(topic)) {
        api.awaitOutput("has no leader");
        assertThat(api.isHealthy()).isFalse();

        cluster.up();
        assertThat(api.ready().users()).containsExactly(served(1, "Ada"));
      }
    }
  }

  @Test
  void aTopicCreatedWhileABrokerIsDownStillGetsThreeReplicas() throws Exception {
    cluster.stop("broker-3");
    try (Topic topic = new Topic(cluster.bootstrapServers()).createReplicated();
        Instance api = Instance.on(topic).ready()) {
      api.send("POST", "/users", user(1, "Ada")).expect(201);
      assertThat(topic.describe().partitions()).allMatch(each -> each.replicas().size() == 3);
    }
  }

  private static Answer failed(CompletableFuture<Answer> write) {
    Answer answer = write.join();
    assertThat(answer.problem(503).path("outcome").asText()).isEqualTo("unknown");
    return answer;
  }

  private static Node leaderOf(Topic topic) throws Exception {
    int id = topic.describe().partitions().get(0).leader().id();
    return cluster.brokers().stream().filter(node -> node.id() == id).findAny().orElseThrow();
  }

  private static Map<Long, Answer> writeWhileKilling(Instance api, Node broker) {
    Map<Long, Answer> answers = new ConcurrentHashMap<>();
    AtomicLong ids = new AtomicLong();
    AtomicBoolean done = new AtomicBoolean();
    Runnable writer =
        () -> {
          while (!done.get()) {
            long id = ids.incrementAndGet();
            answers.put(id, api.send("POST", "/users", user(id, "Ada")));
          }
        };
    List<CompletableFuture<Void>> writers =
        Stream.generate(() -> CompletableFuture.runAsync(writer, task -> new Thread(task).start()))
            .limit(WRITERS)
            .toList();
    try {
      awaitMoreStored(answers);
      cluster.kill(broker.name());
      awaitMoreStored(answers);
    } finally {
      done.set(true);
      writers.forEach(CompletableFuture::join);
    }
    return answers;
  }

  private static void awaitMoreStored(Map<Long, Answer> answers) {
    long target = stored(answers) + 300;
    eventually().until(() -> stored(answers) >= target);
  }

  private static long stored(Map<Long, Answer> answers) {
    return answers.values().stream().filter(answer -> answer.status() == 201).count();
  }
}
