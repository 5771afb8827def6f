package workshop.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static workshop.cli.Checkout.assertRefusal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import workshop.checks.course.Course;
import workshop.checks.course.Exercise;
import workshop.checks.course.Stub;
import workshop.checks.harness.ProgramLauncher;
import workshop.cli.Checkout;
import workshop.workspace.FreePorts;
import workshop.workspace.SourceTree;
import workshop.workspace.StateFiles;
import workshop.workspace.Workspace;
import workshop.workspace.maven.Downloads;

/**
 * A bundle on drive C, run by a Windows JDK under Wine. That runs the workshop's and the JDK's code
 * for Windows, but Wine is not Windows: it has neither NTFS nor its console.
 */
@Tag("maintainers")
@EnabledOnOs(value = OS.LINUX, architectures = "amd64")
class WineIT {
  /** Wine is slow. The usual one uses HTTP and zstd. For RocksDB, choose 17. */
  private static final String EXERCISES = System.getProperty("wineExercises", "13");

  private static final boolean EVERYTHING = EXERCISES.equals("all");

  /**
   * With the bundle's own folder, the 80 characters that the set-up page allows. Class archives
   * take two minutes here, and are made only where the path is ASCII.
   */
  private static final String FOLDER =
      "users/%s/OneDrive - Example Company/Documents/Training"
          .formatted(EVERYTHING ? "Joan Smith" : "Zoë Müller");

  @TempDir static Path home;
  private static Wine wine;
  private static Path root;
  private static String firstStart;

  @BeforeAll
  static void unpackABundle() throws IOException {
    String zip = bundleFor(Wine.javaVersion());
    wine = new Wine(home.resolve("wine"));
    Path folder = Files.createDirectories(wine.driveC.resolve(FOLDER));
    Checkout.run(new ProcessBuilder("unzip", "-q", zip, "-d", folder.toString()), "").ofSuccess();
    root = folder.resolve("kafka-workshop");
    Wine.addJvmOptionsTo(root);
    firstStart = succeed("./workshop.ps1 cluster up");
  }

  private static String bundleFor(String javaVersion) throws IOException {
    Workspace original = Workspace.current();
    Path instructor = home.resolve("instructor");
    SourceTree.copy(original.root(), instructor);
    // What other tests have fetched already saves asking Maven again.
    SourceTree.copy(
        Files.createDirectories(original.build().resolve(Downloads.FOLDER)),
        instructor.resolve(".workshop/build").resolve(Downloads.FOLDER));
    String zip = home.resolve("bundle.zip").toString();
    ProcessBuilder bundle =
        new ProcessBuilder("./workshop", "bundle", zip)
            .directory(instructor.toFile())
            .redirectErrorStream(true);
    bundle.environment().put("JAVA_HOME", System.getProperty("java.home"));
    bundle
        .environment()
        .merge("MAVEN_ARGS", " -Dmaven.compiler.release=" + javaVersion, String::concat);
    Checkout.run(ProgramLauncher.isolate(bundle), "").ofSuccess();
    return zip;
  }

  @AfterAll
  static void endWine() {
    if (wine != null) {
      wine.close();
    }
  }

  @Test
  void theFirstStartNeedsNoMavenAndMakesClassArchivesWhereTheyWork() {
    assertThat(firstStart)
        .contains("Kafka is ready")
        .doesNotContain("Building", "could not be made");
    assertThat(root.resolve(".workshop/build").toFile().list((_, name) -> name.endsWith(".jsa")))
        .hasSize(EVERYTHING ? 5 : 0);
  }

  @Test
  void recordsOutliveAKillUntilTheDataIsDeleted() {
    assertThat(succeed("./generate-test-data.ps1 deserialization --count 8 --seed 42"))
        .contains("8 records acknowledged");
    Path data = root.resolve(".workshop/cluster/one-broker/broker/data");
    assertThat(data.resolve("kafka-exercise-consumer-1-0").toFile().listFiles())
        .as("NTFS would allocate each file whole")
        .allMatch(file -> file.length() < 1 << 20);

    succeed("./workshop.ps1 cluster kill broker");
    assertThat(wine.type(root, "./workshop.ps1 cluster ps").output()).contains("stopped");
    succeed("./workshop.ps1 cluster up");
    assertThat(
            succeed(
                "./kafka-exec.ps1 kafka-console-consumer --topic kafka-exercise-consumer-1"
                    + " --from-beginning --max-messages 8 --timeout-ms 30000"))
        .contains("Gökhan", "Тарас", "total of 8 messages");

    succeed("./workshop.ps1 cluster down");
    assertThat(data.resolve(".kafka_cleanshutdown")).exists();
    succeed("./workshop.ps1 cluster down --volumes");
    assertThat(data).doesNotExist();
  }

  @Test
  void aLabPlays() {
    assertThat(succeed("./workshop.ps1 lab segments")).contains("The lab is over");
  }

  @Test
  void resetPutsTheStubBack() throws IOException {
    Exercise exercise = Course.in(root).find("2");
    Stub.completed(exercise).writeTo(exercise.folder());
    succeed("./workshop.ps1 reset 2");
    assertThat(exercise.attempt()).isEqualTo(Stub.of(exercise));
  }

  @Test
  void aPathThatIsTooLongIsNamed() {
    String state =
        "$env:WORKSHOP_BROKER_PORT = "
            + FreePorts.range()
            + "; $env:WORKSHOP_STATE = 'C:\\"
            + "x".repeat(240)
            + "'; ";
    assertRefusal(
        wine.type(root, state + "./workshop.ps1 cluster up"), "259 characters", "a shorter path");
  }

  @Test
  void theSolutionsPassTheirChecksAndDrills() {
    Course course = Course.in(root);
    List<Exercise> chosen =
        EVERYTHING
            ? course.withChecks()
            : Stream.of(EXERCISES.split(",")).map(course::find).toList();
    // So that one command, with one broker, checks them all.
    course.exercises().stream()
        .filter(exercise -> !chosen.contains(exercise))
        .forEach(other -> StateFiles.delete(other.solutionFolder().resolve("src/check")));

    assertThat(succeed("./workshop.ps1 check --all --solution"))
        .contains("drills: ", "%d of %1$d exercises pass".formatted(chosen.size()));
  }

  private static String succeed(String line) {
    return wine.type(root, line).ofSuccess();
  }
}
