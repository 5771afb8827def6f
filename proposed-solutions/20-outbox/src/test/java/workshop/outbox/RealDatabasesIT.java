package workshop.outbox;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import workshop.checks.harness.Collaborator;
import workshop.cluster.Postgres;
import workshop.cluster.PrivateBroker;
import workshop.outbox.given.Database;
import workshop.support.NewTopics;
import workshop.support.Port;
import workshop.support.Settings;
import workshop.workspace.FreePorts;
import workshop.workspace.Workspace;

/** The solution on H2's file and on PostgreSQL: under load with real kills, and with bad input. */
@Tag("maintainers")
class RealDatabasesIT {
  private static final int KILLS = 3;
  private static final int CUSTOMERS = 7;
  private static final int PARTITIONS = 3;
  private static final String JDBC_URL = "WORKSHOP_JDBC_URL";

  @TempDir static Path shared;
  private static PrivateBroker broker;
  private static Postgres postgres;

  @TempDir Path folder;
  private final List<Copy> copies = new ArrayList<>();
  private final Set<Integer> confirmed = ConcurrentHashMap.newKeySet();
  private final AtomicInteger placed = new AtomicInteger();
  private final Collaborator customers = new Collaborator(this::placeOrders);
  private final Collaborator nobody = new Collaborator(call -> call.answer(""));

  /** The start of the solution, without the wait for Kafka. */
  public static final class Connects {
    public static void main(String[] args) {
      new Database(Settings.load()).connect();
    }
  }

  @BeforeAll
  static void start() {
    broker = PrivateBroker.start(Workspace.current().withState(shared));
    postgres = Postgres.start(Workspace.current(), shared.resolve("postgres"));
  }

  @AfterAll
  static void stop() {
    broker.close();
    postgres.close();
  }

  @AfterEach
  void endCopies() {
    copies.forEach(Copy::close);
    customers.close();
    nobody.close();
  }

  @Test
  void losesNothingInKillsOnItsFileAndRefusesASecondCopy() throws Exception {
    Map<String, String> variables = withNewTopic("on-h2");
    killUnderLoad(variables);

    // The file is locked, so the outbox is known to be empty only once a later order is published.
    Copy last = start(variables, nobody);
    waitUntil(last, () -> !nobody.calls().isEmpty());
    int finalOrder = placed.incrementAndGet();
    var given = new AtomicBoolean();
    nobody.play(call -> call.answer(given.getAndSet(true) ? "" : lineOf(finalOrder)));
    waitUntil(last, () -> published("on-h2").contains(finalOrder));
    connecting("").requireRefusal("is locked by another program", "Stop that program");
    last.close();
    String url = "jdbc:h2:file:" + folder.resolve("outbox/shop");
    try (Connection database = DriverManager.getConnection(url)) {
      requireSameOrders(database, "on-h2");
    }
  }

  @Test
  void losesNothingInKillsOnPostgresBesideASecondCopy() throws Exception {
    Map<String, String> variables = withNewTopic("on-postgres");
    variables.put(JDBC_URL, postgres.jdbcUrl());
    Copy second = start(variables, nobody);
    waitUntil(second, () -> !nobody.calls().isEmpty());
    killUnderLoad(variables);

    try (Connection database = DriverManager.getConnection(postgres.jdbcUrl())) {
      waitUntil(second, () -> numbers(database, "SELECT id FROM outbox").isEmpty());
      requireSameOrders(database, "on-postgres");

      numbers(
          database,
          "SELECT pid FROM pg_stat_activity WHERE CASE WHEN datname IS NOT NULL"
              + " AND pid <> pg_backend_pid() THEN pg_terminate_backend(pid) END");
      second.requireRefusal("does not answer", "Start it");
    }
  }

  @Test
  void badInputGetsItsCauseAndNextStepAndNeverItsPassword() throws IOException {
    String login = "?user=workshop&password=secret";
    String server = "jdbc:postgresql://" + Port.LOOPBACK + ":";
    String down = Port.LOOPBACK + ":" + FreePorts.range();
    try (var silent = new ServerSocket(0, 50, Port.LOOPBACK_ADDRESS)) {
      // These wait for their timeouts while the others run.
      List<Copy> waiting =
          List.of(
              connecting(server + silent.getLocalPort() + "/shop" + login),
              connecting(
                  "jdbc:h2:tcp://127.0.0.1:" + silent.getLocalPort() + "/shop;PASSWORD=secret"));

      connecting("jdbc:postgresql://" + down + "/shop" + login)
          .requireRefusal(down + " does not answer", "Start it");
      connecting(server + postgres.port() + "/postgres" + login)
          .requireRefusal("refused the login", "Check the user and the password");
      connecting(server + postgres.port() + "/postgres?user=workshop")
          .requireRefusal("refused the login", "Check the user and the password");
      connecting(postgres.jdbcUrl().replace("/postgres?", "/secret?"))
          .requireRefusal("does not exist", "Create it");
      for (String url :
          List.of(
              "postgresql://" + down + "/shop" + login,
              "jdbc:postgresql://" + down + login,
              "jdbc:postgresql://workshop:secret@" + down + "/shop")) {
        connecting(url).requireRefusal("is not a JDBC URL", "jdbc:postgresql://HOST");
      }
      waiting.forEach(copy -> copy.requireRefusal("does not answer", "Start it"));
    }
  }

  private void placeOrders(Collaborator.Call call) {
    if (call.request().getFirst().equals("confirm")) {
      confirmed.add(Integer.valueOf(call.request().getLast()));
      call.answer("");
    } else {
      call.answer(
          Stream.generate(placed::incrementAndGet)
              .limit(100)
              .map(RealDatabasesIT::lineOf)
              .collect(joining("\n")));
    }
  }

  private static String lineOf(int id) {
    return id + ",customer-" + id % CUSTOMERS + ",100";
  }

  /** Each kill comes while it is both saving and publishing. */
  private void killUnderLoad(Map<String, String> variables) throws IOException {
    for (int kill = 0; kill < KILLS; kill++) {
      int enough = confirmed.size() + 120;
      try (Copy copy = start(variables, customers)) {
        waitUntil(copy, () -> confirmed.size() > enough && copy.output().contains("published"));
      }
    }
  }

  private void requireSameOrders(Connection database, String topic) throws SQLException {
    List<Integer> saved = numbers(database, "SELECT id FROM orders");
    List<Integer> published = published(topic).stream().distinct().toList();
    assertThat(saved).containsAll(confirmed).containsExactlyInAnyOrderElementsOf(published);
    assertThat(published.stream().collect(groupingBy(id -> id % CUSTOMERS)).values())
        .allSatisfy(ofOneCustomer -> assertThat(ofOneCustomer).isSorted());
  }

  private static List<Integer> published(String topic) {
    Map<String, Object> config =
        Map.of(
            "bootstrap.servers",
            broker.bootstrapServers(),
            "auto.offset.reset",
            "earliest",
            "fetch.max.wait.ms",
            10);
    try (var reader =
        new KafkaConsumer<>(config, new StringDeserializer(), new StringDeserializer())) {
      reader.assign(
          Stream.iterate(0, n -> n + 1)
              .limit(PARTITIONS)
              .map(n -> new TopicPartition(topic, n))
              .toList());
      Map<TopicPartition, Long> ends = reader.endOffsets(reader.assignment());
      List<Integer> ids = new ArrayList<>();
      await()
          .pollInSameThread()
          .until(() -> {
            reader
                .poll(Duration.ofMillis(50))
                .forEach(record -> ids.add(Integer.valueOf(record.value().split("\"", -1)[3])));
            return ends.keySet().stream().allMatch(each -> reader.position(each) >= ends.get(each));
          });
      return ids;
    }
  }

  private static List<Integer> numbers(Connection database, String query) throws SQLException {
    try (var statement = database.createStatement();
        var rows = statement.executeQuery(query)) {
      List<Integer> numbers = new ArrayList<>();
      while (rows.next()) {
        numbers.add(rows.getInt(1));
      }
      return numbers;
    }
  }

  private static Map<String, String> withNewTopic(String name) throws Exception {
    try (Admin admin = Admin.create(Map.of("bootstrap.servers", broker.bootstrapServers()))) {
      NewTopics.create(admin, new NewTopic(name, PARTITIONS, (short) 1)).get();
    }
    return new HashMap<>(
        Map.of("KAFKA_BOOTSTRAP_SERVERS", broker.bootstrapServers(), "WORKSHOP_TOPIC", name));
  }

  private Copy start(Map<String, String> variables, Collaborator service) throws IOException {
    variables.put("WORKSHOP_SERVICE_URL", service.url());
    copies.add(new Copy(OrderService.class, folder, variables));
    return copies.getLast();
  }

  private Copy connecting(String url) throws IOException {
    copies.add(new Copy(Connects.class, folder, Map.of(JDBC_URL, url)));
    return copies.getLast();
  }

  private static void waitUntil(Copy copy, Callable<Boolean> condition) {
    await()
        .atMost(Duration.ofSeconds(60))
        .pollInterval(Duration.ofMillis(10))
        .failFast(() -> assertThat(copy.isRunning()).as(copy::output).isTrue())
        .until(condition);
  }
}
