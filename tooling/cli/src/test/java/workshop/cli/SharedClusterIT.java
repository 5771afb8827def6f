package workshop.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static workshop.cli.Checkout.assertRefusal;
import static workshop.cli.OpenTerminal.SOON;
import static workshop.cli.SecuredBroker.SECRET;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.GroupListing;
import org.apache.kafka.clients.admin.TransactionListing;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import workshop.cli.Checkout.Result;
import workshop.support.ClusterConnection;
import workshop.support.Settings;
import workshop.support.SetupException;

/** A class on one secured cluster, set up as docs/instructors/shared-cluster.md says. */
class SharedClusterIT {
  private static final String PAGE = "instructors/shared-cluster.md";

  private static Checkout checkout;
  private static SecuredBroker broker;
  private static Laptop instructor;
  private static Laptop ada;
  private static Laptop bob;

  @BeforeAll
  static void openTheClassroom(@TempDir Path folder, @TempDir Path secrets) throws Exception {
    checkout = new Checkout(folder);
    broker = new SecuredBroker(checkout.workspace, secrets);
    instructor = laptop(broker.settingsOf("instructor"));
    // They share one checkout, so that only the prefix can keep their local state apart.
    ada = laptop(broker.settingsOf("ada")).with("WORKSHOP_PREFIX", "ada-");
    Map<String, String> withPem = broker.settingsOf("bob");
    withPem.remove("ssl.truststore.password");
    withPem.put("ssl.truststore.type", "PEM");
    withPem.put("ssl.truststore.location", broker.path("ca.pem"));
    bob = laptop(withPem).with("WORKSHOP_PREFIX", "bob-");

    succeed(asDocumented(instructor, "kafka-acls", "ada"));
    succeed(asDocumented(instructor, "kafka-acls", "bob"));
    SOON.until(() -> broker.owner.describeAcls(AclBindingFilter.ANY).values().get().size() == 8);
  }

  @AfterAll
  static void leavesNoProcess() {
    broker.close();
    checkout.assertNoProcessIsLeft();
  }

  @Test
  void theToolsAndTheDashboardShowEachAttendeeTheirOwn() throws Exception {
    assertThat(succeed(ada.generator("sales", 3))).contains("3 records acknowledged in ada-sales");
    succeed(bob.generator("sales", 1));
    Laptop.succeed(ada.kafkaExec("kafka-console-producer --topic ada-sales"), "typed by ada\n");
    String read = "kafka-console-consumer --topic ada-sales --from-beginning --max-messages 4";
    assertThat(succeed(ada.kafkaExec(read + " --group ada-readers"))).contains("typed by ada");
    assertThat(succeed(ada.kafkaExec(read))).contains("typed by ada");
    assertThat(succeed(ada.kafkaExec("kafka-topics --list")))
        .contains("ada-sales")
        .doesNotContain("bob-");
    assertRefusal(Checkout.run(bob.kafkaExec(read), ""), "does not allow", "ada-sales");
    assertRefusal(
        Checkout.run(bob.with("WORKSHOP_PREFIX", "").generator("sales", 1), ""),
        "does not allow",
        "WORKSHOP_PREFIX");

    try (OpenTerminal dashboard = new OpenTerminal(ada.workshop("dashboard", "--port", "0"))) {
      SOON.untilAsserted(() ->
          assertThat(dashboard.get("/api/picture?topic=ada-sales").body())
              .contains("\"problem\":null", "ada-readers", "\"cells\":[{")
              .doesNotContain("bob-", SECRET));
      assertKeepsSecrets(dashboard);
    }
  }

  @Test
  @Tag("maintainers")
  void theOtherConsoleConsumersNeedNoGroupEither() throws Exception {
    succeed(ada.kafkaExec("kafka-topics --create --topic ada-notes --partitions 1"));
    Laptop.succeed(ada.kafkaExec("kafka-console-producer --topic ada-notes"), "a note\n");
    String read = "kafka-console-consumer --topic ada-notes --max-messages 1";
    assertThat(succeed(ada.kafkaExec(read + " --partition 0 --offset 0"))).contains("a note");

    try (OpenTerminal consumer =
        new OpenTerminal(ada.kafkaExec("kafka-console-share-consumer --topic ada-notes"))) {
      SOON.untilAsserted(() ->
          assertThat(broker.owner.listGroups().all().get())
              .map(GroupListing::groupId)
              .contains("ada-console-share-consumer"));
      assertKeepsSecrets(consumer);
    }
  }

  @Test
  @Tag("maintainers")
  void theDoctorFindsTheCluster() {
    assertThat(succeed(ada.workshop("doctor"))).containsPattern("ok +Cluster +1 broker answers");
  }

  /** An exercise, the scenario that feeds it, and what it prints once it has done some work. */
  record Lesson(String number, String scenario, String prints) {}

  /** Those with further names or an admin client. For all: -Dsolutions=all */
  static Stream<Lesson> lessons() {
    Stream<Lesson> special =
        Stream.of(
            new Lesson("10", "damaged-payments", "dead letter from ada-incoming-payments"),
            new Lesson("16", "", "v2 reads .*new-2"),
            new Lesson("19", "card-payments", "attempt 2"),
            new Lesson("21", "", "v3 reads eve-3"),
            new Lesson("22", "till-sales", "Takings"));
    Stream<Lesson> plain =
        Stream.of(
            new Lesson("01", "", "Message 1 is in partition"),
            new Lesson("02", "", "key 1: Message 1"),
            new Lesson("03", "deserialization", ", born "),
            new Lesson("04", "", ", born "),
            new Lesson("05", "", "took [0-9]+ ms"),
            new Lesson("06", "", "Stored in partition"),
            new Lesson("08", "", "-> partition"),
            new Lesson("09", "payments", "booked "),
            new Lesson("11", "", "assigned \\["),
            new Lesson("12", "parcel-updates", "parcel"),
            new Lesson("13", "", "record-send-total +10000"));
    return "all".equals(System.getProperty("solutions")) ? Stream.concat(plain, special) : special;
  }

  @ParameterizedTest
  @MethodSource("lessons")
  @Tag("maintainers")
  void aSolutionRuns(Lesson lesson) {
    play(ada, lesson);
  }

  @Test
  @Tag("maintainers")
  void aRejectedJobReachesTheAttendeesOwnDeadLetters() throws Exception {
    play(bob, new Lesson("15", "thumbnail-jobs", "REJECT"));

    try (OpenTerminal dashboard = new OpenTerminal(bob.workshop("dashboard", "--port", "0"))) {
      SOON.untilAsserted(() ->
          assertThat(dashboard.get("/api/picture?topic=dlq.bob-thumbnail-jobs").body())
              .contains("bob-thumbnail-workers", "\"cells\":[{"));
    }
  }

  @Test
  @Tag("maintainers")
  void twoAttendeesShareNoTopicGroupTransactionOrState() throws Exception {
    CompletableFuture<Void> meanwhile = CompletableFuture.runAsync(() -> playStatefulLessons(bob));
    try {
      playStatefulLessons(ada);
    } finally {
      meanwhile.join();
    }
    try (OpenTerminal api = new OpenTerminal(ada.solution("07"))) {
      api.awaitOutput("Ready: every partition of ada-");
      String user =
          """
          {"id":777,"firstName":"Ada","lastName":"Byron","dateOfBirth":"1998-06-19T15:00:00+02:00"}\
          """;
      assertThat(api.call("POST", "/users", user).statusCode()).isEqualTo(201);
      assertThat(api.get("/users/777").body()).isEqualTo(user);
      assertKeepsSecrets(api);
    }

    assertThat(topics())
        .allMatch(name -> name.matches("(dlq\\.)?(ada|bob)-.*"))
        .contains("ada-spending-totals-totals-changelog", "bob-spending-totals-totals-changelog");
    assertThat(broker.owner.listGroups().all().get())
        .map(GroupListing::groupId)
        .allMatch(name -> name.matches("(ada|bob)-.*"))
        .contains(
            "ada-fee-chargers", "bob-fee-chargers", "ada-spending-totals", "bob-spending-totals");
    assertThat(broker.owner.listTransactions().all().get())
        .map(TransactionListing::transactionalId)
        .allMatch(name -> name.matches("(ada|bob)-.*"))
        .contains("ada-fee-charger-1", "bob-fee-charger-1");
    try (Stream<Path> files = Files.walk(checkout.workspace.state().resolve("streams"), 3)) {
      assertThat(files.filter(file -> file.toString().endsWith("-spending-totals")))
          .map(Path::getParent)
          .hasSize(2)
          .doesNotHaveDuplicates();
    }

    List<String> adas = topics().stream().filter(name -> name.contains("ada-")).toList();
    succeed(bob.kafkaExec("kafka-topics --create --if-not-exists --topic dlq.bob-leftover"));
    succeed(asDocumented(instructor, "--delete", "bob"));
    SOON.untilAsserted(() -> assertThat(topics()).hasSameElementsAs(adas));
  }

  private static void playStatefulLessons(Laptop attendee) {
    play(attendee, new Lesson("14", "payments", "fees committed: [1-9]"));
    succeed(attendee.generator("users-api-data", 20));
    play(attendee, new Lesson("17", "shop-purchases", "user [0-9]+: Spending"));
  }

  /** A change to a good file, and the words that must name it. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  record Mistake(Consumer<Map<String, String>> change, String... words) {
    Laptop onALaptop() throws IOException {
      Map<String, String> settings = broker.settingsOf("ada");
      change.accept(settings);
      return laptop(settings).with("WORKSHOP_PREFIX", "ada-");
    }
  }

  static Stream<Named<Mistake>> commonMistakes() {
    String jaas = "sasl.jaas.config";
    String truststore = "ssl.truststore.location";
    return Stream.of(
        mistake(
            "wrong password",
            file -> file.put(jaas, SecuredBroker.login("ada", SECRET)),
            "refused the user name or password"),
        mistake(
            "untrusted certificate",
            file -> file.keySet().removeIf(key -> key.startsWith("ssl.")),
            "certificate",
            "is not trusted"),
        mistake(
            "wrong host name",
            file -> file.put("bootstrap.servers", "localhost:" + broker.port),
            "certificate",
            "another host name"),
        mistake(
            "missing truststore",
            file -> file.put(truststore, broker.path("absent.p12")),
            "The truststore",
            "absent.p12 does not exist"),
        mistake(
            "wrong truststore password",
            file -> file.put("ssl.truststore.password", SECRET + "x"),
            "trust.p12 has another password"),
        mistake(
            "unparseable login",
            file -> file.put(jaas, file.get(jaas).replace("password=", "")),
            "sasl.jaas.config is missing or cannot be parsed"),
        mistake(
            "Windows path",
            file -> file.put(truststore, "C:\\Users\\ada\\trust.p12"),
            truststore,
            "backslashes"),
        mistake(
            "plaintext",
            file -> file.keySet().retainAll(Set.of("bootstrap.servers")),
            "expects TLS, but security.protocol is PLAINTEXT"));
  }

  static Stream<Named<Mistake>> rarerMistakes() {
    return Stream.of(
        mistake(
            "no truststore password",
            file -> file.remove("ssl.truststore.password"),
            "Set ssl.truststore.password"),
        mistake(
            "PEM without its type",
            file -> file.put("ssl.truststore.location", broker.path("ca.pem")),
            "ssl.truststore.type"),
        mistake(
            "missing PEM",
            file -> {
              file.remove("ssl.truststore.password");
              file.put("ssl.truststore.type", "PEM");
              file.put("ssl.truststore.location", broker.path("absent.pem"));
            },
            "absent.pem does not exist"),
        mistake(
            "wrong mechanism",
            file -> file.put("sasl.mechanism", "SCRAM-SHA-256"),
            "refused the mechanism",
            "SCRAM-SHA-512"),
        mistake(
            "password for the login module",
            file -> file.put("sasl.jaas.config", SECRET + " required;"),
            "sasl.jaas.config"),
        mistake("no login", file -> file.remove("sasl.jaas.config"), "sasl.jaas.config"),
        mistake(
            "SASL without TLS",
            file -> file.put("security.protocol", "sasl_plaintext"),
            "expects TLS"));
  }

  @ParameterizedTest
  @MethodSource({"commonMistakes", "rarerMistakes"})
  void aMistakeIsNamed(Mistake mistake) throws IOException {
    Map<String, String> variables = mistake.onALaptop().variables();
    assertThatThrownBy(
            () -> {
              try (var cluster = ClusterConnection.open(Settings.from(variables::get))) {
                cluster.requireTopics(List.of());
              }
            })
        .isInstanceOf(SetupException.class)
        .hasMessageContainingAll(mistake.words())
        .hasMessageNotContaining(SECRET);
  }

  /** A client that had waited out its timeout would say "answered in 6 seconds" instead. */
  @ParameterizedTest
  @MethodSource("commonMistakes")
  @Tag("maintainers")
  void everyCommandNamesAMistake(Mistake mistake) throws Exception {
    Laptop laptop = mistake.onALaptop();
    try (OpenTerminal doctor = new OpenTerminal(laptop.workshop("doctor"))) {
      for (ProcessBuilder command :
          List.of(
              laptop.solution("07"),
              laptop.generator("sales", 1),
              laptop.kafkaExec("kafka-topics --list"),
              laptop.kafkaExec("kafka-console-producer --topic ada-sales"),
              laptop.kafkaExec("kafka-console-consumer --topic ada-sales"))) {
        Result result = Checkout.run(command, "");
        assertRefusal(result, mistake.words());
        assertThat(result.output()).doesNotContain(SECRET);
      }
      try (OpenTerminal dashboard = new OpenTerminal(laptop.workshop("dashboard", "--port", "0"))) {
        // A file that cannot be read stops it. The page names whatever else is wrong.
        if (!dashboard.awaitOutput("The dashboard is at|backslashes").equals("backslashes")) {
          SOON.untilAsserted(() ->
              assertThat(dashboard.get("/api/picture").body())
                  .contains(mistake.words())
                  .doesNotContain(SECRET));
        }
        assertKeepsSecrets(dashboard);
      }
      Stream.of(mistake.words()).map(Pattern::quote).forEach(doctor::awaitOutput);
      assertKeepsSecrets(doctor);
    }
  }

  private static Named<Mistake> mistake(
      String name, Consumer<Map<String, String>> change, String... words) {
    return Named.of(name, new Mistake(change, words));
  }

  static void play(Laptop attendee, Lesson lesson) {
    if (!lesson.scenario().isEmpty()) {
      succeed(attendee.generator(lesson.scenario(), 60));
    }
    OpenTerminal program = new OpenTerminal(attendee.solution(lesson.number()));
    try (program) {
      program.awaitOutput(lesson.prints());
      assertKeepsSecrets(program);
    }
    assertKeepsSecrets(program);
  }

  private static void assertKeepsSecrets(OpenTerminal command) {
    assertThat(command.output()).doesNotContain(SECRET, "\tat ", "ERROR");
    assertThat(command.commandLines()).noneMatch(line -> line.contains(SECRET));
  }

  private static String succeed(ProcessBuilder command) {
    String output = Laptop.succeed(command);
    assertThat(output).doesNotContain(SECRET, "\tat ");
    return output;
  }

  static ProcessBuilder asDocumented(Laptop instructor, String text, String user)
      throws IOException {
    String command = instructor.documented(PAGE, text).replace("./kafka-exec.sh ", "");
    return instructor.kafkaExec(command.replace("ada", user));
  }

  private static Laptop laptop(Map<String, String> settings) throws IOException {
    return new Laptop(checkout, Map.of("WORKSHOP_CLIENT_CONFIG", broker.save(settings)));
  }

  private static Set<String> topics() throws Exception {
    return broker.owner.listTopics().names().get();
  }
}
