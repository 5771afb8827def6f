package workshop.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static workshop.cli.Laptop.succeed;
import static workshop.cli.OpenTerminal.SOON;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import workshop.cluster.PrivateBroker;

/** The solutions and a client that is not Java's, with the commands of the cheat sheet. */
@Tag("maintainers")
class KcatIT {
  private static final String USERS = "kafka-exercise-user-data-topic";
  private static final String JAVAS_PARTITIONER = "-X partitioner=murmur2_random";
  private static final String ZOE =
      """
      {"id":7,"firstName":"Zoë","lastName":"Byron","dateOfBirth":"1998-06-19T15:00:00+02:00"}\
      """;

  private static PrivateBroker broker;
  private static Laptop laptop;

  @BeforeAll
  static void startABroker(@TempDir Path folder) {
    Checkout checkout = new Checkout(folder);
    broker = PrivateBroker.start(checkout.workspace);
    laptop = new Laptop(checkout, Map.of("KAFKA_BOOTSTRAP_SERVERS", broker.bootstrapServers()));
  }

  @AfterAll
  static void stopTheBroker() {
    broker.close();
  }

  @Test
  void integerKeysAndTextGoBothWays() throws IOException {
    try (OpenTerminal producer = new OpenTerminal(laptop.solution("01"))) {
      producer.awaitOutput("Message 1 is in");
    }
    assertThat(shell(documented("-C -t test-topic"))).contains("1 Message 1");

    shell(documented("-P -t test-topic"));
    try (OpenTerminal consumer = new OpenTerminal(laptop.solution("02"))) {
      consumer.awaitOutput("key 7: Hello from kcat ");
    }
  }

  @Test
  void kcatReadsUsersAndTheirTombstone() throws IOException {
    succeed(laptop.solution("06"));

    assertThat(readUsers("kafka-exercise-producer-2"))
        .hasSize(5)
        .contains(
            """
            3 {"id":3,"firstName":"美咲","lastName":"佐藤","dateOfBirth":"2001-03-27T23:45:00+09:00"}\
            """)
        .filteredOn(line -> line.startsWith("4 "))
        .satisfiesExactly(
            user -> assertThat(user).contains("Ravi"),
            tombstone -> assertThat(tombstone).isEqualTo("4 NULL"));
  }

  @Test
  void theDeserializerReadsKcatsUserAndTombstone() throws IOException {
    try (OpenTerminal consumer = new OpenTerminal(laptop.solution("03"))) {
      consumer.awaitOutput("Created the topic");
      shell(storeZoe().replace(USERS, "kafka-exercise-consumer-1"));
      shell(deleteZoe().replace(USERS, "kafka-exercise-consumer-1"));

      consumer.awaitOutput("7: Zoë Byron, born 1998-06-19T15:00\\S*\\+02:00\n7: null$");
    }
  }

  @Test
  void theUsersApiSharesItsTopicAndNoticesAnotherPartitioner() throws Exception {
    try (OpenTerminal api = new OpenTerminal(laptop.solution("07"))) {
      api.awaitOutput("Ready");
      shell(storeZoe());
      SOON.untilAsserted(() -> assertThat(api.get("/users/7").body()).isEqualTo(ZOE));
      String renamed = ZOE.replace("Byron", "King");
      assertThat(api.call("PUT", "/users/7", renamed).statusCode()).isEqualTo(200);
      shell(deleteZoe());
      SOON.until(() -> api.get("/users/7").statusCode() == 404);
      assertThat(readUsers(USERS)).containsExactly("7 " + ZOE, "7 " + renamed, "7 NULL");

      // librdkafka's own partitioner sends this key elsewhere, and then no record is "the latest".
      shell(storeZoe().replace(JAVAS_PARTITIONER, ""));
      SOON.untilAsserted(() -> assertThat(api.get("/users/7").statusCode()).isEqualTo(409));
      assertThat(api.call("PUT", "/users/7", renamed).statusCode()).isEqualTo(409);
    }
  }

  private static List<String> readUsers(String topic) throws IOException {
    return shell(documented("-C -t " + USERS).replace(USERS, topic));
  }

  private static String storeZoe() throws IOException {
    return documented("firstName");
  }

  private static String deleteZoe() throws IOException {
    return documented("-P -Z");
  }

  private static String documented(String text) throws IOException {
    return laptop.documented("reference/cheat-sheet.md", text);
  }

  /** Without kcat on PATH, the shell fails and says so. */
  private static List<String> shell(String command) {
    assertThat(command).contains("127.0.0.1:9092");
    String here = command.replace("127.0.0.1:9092", broker.bootstrapServers());
    // On standard input, because the locale decides what becomes of an accent in an argument.
    return succeed(new ProcessBuilder("bash").redirectErrorStream(true), here).lines().toList();
  }
}
