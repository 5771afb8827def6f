package workshop.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static workshop.cli.Checkout.assertRefusal;
import static workshop.cli.Laptop.succeed;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import workshop.cli.SharedClusterIT.Lesson;
import workshop.workspace.Jvm;

/** The course on a real Kafka 3.9, which Maven fetches for this test alone. */
@Tag("maintainers")
class OlderClusterIT {
  private static final String POM =
      """
      <project>
        <modelVersion>4.0.0</modelVersion>
        <groupId>workshop</groupId>
        <artifactId>older-kafka</artifactId>
        <version>1</version>
        <dependencies>
          <dependency>
            <groupId>org.apache.kafka</groupId>
            <artifactId>kafka_2.13</artifactId>
            <version>3.9.2</version>
          </dependency>
        </dependencies>
      </project>
      """;

  private static Checkout checkout;
  private static OtherCluster cluster;
  private static Laptop laptop;

  @BeforeAll
  static void startKafka(@TempDir Path folder, @TempDir Path kafka) throws Exception {
    Files.writeString(kafka.resolve("pom.xml"), POM);
    succeed(
        new ProcessBuilder(
                "mvn",
                "-B",
                "-q",
                "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:build-classpath",
                "-Dmdep.outputFile=jars")
            .directory(kafka.toFile())
            .redirectErrorStream(true));
    List<Path> jars =
        Stream.of(Files.readString(kafka.resolve("jars")).split(File.pathSeparator))
            .map(Path::of)
            .toList();
    checkout = new Checkout(folder);
    cluster =
        new OtherCluster(
            new Jvm(checkout.workspace, "workshop-support").firstOnClassPath(jars), kafka, 1, "");
    laptop = new Laptop(checkout, Map.of("KAFKA_BOOTSTRAP_SERVERS", cluster.servers));
  }

  @AfterAll
  static void stopIt() {
    cluster.close();
    checkout.assertNoProcessIsLeft();
  }

  @Test
  void theDoctorNamesTheExercisesThatCannotRun() {
    assertThat(
            succeed(laptop.workshop("doctor")).lines().filter(line -> line.contains("cannot run")))
        .satisfiesExactly(
            line ->
                assertThat(line).contains("11-rebalancing", "too old", "group.version=1", "4.0"),
            line -> assertThat(line).contains("12-parallel-processing", "group.version=1"),
            line -> assertThat(line).contains("15-share-groups", "share.version=2", "4.4"));
  }

  @Test
  void runRefusesBeforeItCreatesAnything() throws Exception {
    assertRefusal(
        Checkout.run(laptop.solution("11"), ""),
        "11-rebalancing cannot run",
        "Kafka 4.0",
        "newer cluster");
    assertThat(cluster.owner.listTopics().names().get()).doesNotContain("sales");
  }

  /** The one that asks the most of a broker. For all that need nothing: -Dsolutions=all */
  static Stream<Lesson> lessons() {
    Lesson transactions = new Lesson("14", "payments", "fees committed: [1-9]");
    Stream<Lesson> stateful =
        Stream.of(
            transactions,
            new Lesson("07", "users-api-data", "Ready: every partition"),
            new Lesson("17", "shop-purchases", "user [0-9]+: Spending"));
    return "all".equals(System.getProperty("solutions"))
        ? Stream.concat(SharedClusterIT.lessons(), stateful)
            .filter(lesson -> checkout.exercise(lesson.number()).needs().isEmpty())
        : Stream.of(transactions);
  }

  @ParameterizedTest
  @MethodSource("lessons")
  void aSolutionThatNeedsNoFeatureRuns(Lesson lesson) {
    SharedClusterIT.play(laptop.with("WORKSHOP_PREFIX", "ada-"), lesson);
  }

  @ParameterizedTest
  @ValueSource(strings = {"groups", "connect"})
  @EnabledIfSystemProperty(named = "solutions", matches = "all")
  void aLabThatTakesAnyClusterRuns(String lab) {
    assertThat(succeed(laptop.workshop("lab", lab)))
        .contains("The lab is over")
        .doesNotContain("could not clean up");
  }

  @Test
  void theDashboardShowsRecords() {
    succeed(laptop.generator("deserialization", 3));
    try (OpenTerminal dashboard = new OpenTerminal(laptop.workshop("dashboard", "--port", "0"))) {
      OpenTerminal.SOON.untilAsserted(() ->
          assertThat(dashboard.get("/api/picture?topic=kafka-exercise-consumer-1").body())
              .contains("\"problem\":null", "\"cells\":[{"));
    }
  }
}
