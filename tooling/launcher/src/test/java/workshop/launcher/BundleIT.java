package workshop.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;
import static org.awaitility.Awaitility.await;
import static workshop.cli.Checkout.assertRefusal;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import workshop.checks.build.Libraries;
import workshop.checks.course.Course;
import workshop.checks.course.Exercise;
import workshop.checks.course.Sources;
import workshop.checks.course.Stub;
import workshop.cli.Checkout;
import workshop.cli.Checkout.Result;
import workshop.cluster.Clusters;
import workshop.workspace.Workspace;
import workshop.workspace.maven.Downloads;
import workshop.workspace.maven.Fetching;

/** An unpacked bundle, with no Maven, in a network namespace that has nothing but loopback. */
@Tag("maintainers")
@EnabledOnOs(OS.LINUX)
class BundleIT {
  private static final List<String> SECRETS =
      List.of(
          "classroom.properties",
          "docs/instructors/ada.properties",
          "docs/.env",
          "docs/ca.key",
          "docs/instructors/classroom.env");

  @TempDir static Path laptop;
  private static Launchers instructor;
  private static Path root;
  private static Process network;
  private static Result firstStart;

  @BeforeAll
  static void handItRound() throws IOException {
    instructor = Launchers.built();
    for (String secret : SECRETS) {
      Files.writeString(instructor.checkout.root().resolve(secret), "password=x");
    }
    String zip = laptop.resolve("bundle.zip").toString();
    // The instructor has Maven, which now fetches what the first build left out.
    ProcessBuilder bundle = instructor.command(instructor.script("workshop"), "bundle", zip);
    assertThat(Checkout.run(bundle, "").output())
        .contains("Wrote", "docs/instructors/classroom.env");
    Path folder = laptop.resolve("clé USB");
    assertThat(Checkout.run(new ProcessBuilder("unzip", "-q", zip, "-d", folder.toString()), ""))
        .isEqualTo(new Result(0, ""));
    root = folder.resolve("kafka-workshop");
    assertThat(root.resolve(".git")).as("the instructor's progress and backups").doesNotExist();

    // The namespace lasts until this process's input is closed.
    network =
        new ProcessBuilder(
                "unshare",
                "--map-root-user",
                "--net",
                "sh",
                "-c",
                "ip link set lo up; echo up; cat")
            .redirectErrorStream(true)
            .start();
    assertThat(network.inputReader(UTF_8).readLine()).isEqualTo("up");
    firstStart = run("./workshop");
  }

  @AfterAll
  static void packUp() throws IOException {
    new Clusters(new Workspace(root, root.resolve(".workshop"), root), 9092).downLocal(true);
    network.getOutputStream().close();
  }

  @Test
  void itHoldsFreshStubsAndNothingPrivate() {
    assertThat(SECRETS).noneMatch(secret -> Files.exists(root.resolve(secret)));
    Exercise brokenByTheInstructor = Course.in(root).find("2");
    assertThat(brokenByTheInstructor.attempt()).isEqualTo(Stub.of(brokenByTheInstructor));
  }

  @Test
  void anExistingFileIsKept() {
    assertRefusal(
        instructor.run("workshop", "bundle", laptop.resolve("bundle.zip").toString()), "exists");
  }

  @Test
  void theGuidedModeStarts() {
    assertThat(firstStart.output())
        .contains("Started Kafka", "Step 1 is next")
        .doesNotContain("Building", "WARNING");
    assertThat(firstStart.status()).isZero();
  }

  @Test
  void exercisesWithLibrariesOfTheirOwnAreJudged() throws IOException {
    for (String number : List.of("07", "17", "21")) {
      Exercise exercise = Course.in(root).find(number);
      Stub.completed(exercise).writeTo(exercise.folder());
      Result verdict = run("./workshop", "check", number);
      assertThat(verdict.status()).as(verdict.output()).isZero();
    }
  }

  @Test
  void itHoldsTheLibrariesOfEveryExerciseAndEveryDownload() {
    Workspace unpacked =
        new Workspace(root, root.resolve(".workshop"), root.resolve(".workshop/build"));
    Fetching never = new Fetching(line -> fail("Not in the bundle: " + line), () -> false);
    for (Exercise exercise : Course.in(root).exercises()) {
      assertThat(new Libraries(unpacked, never).of(exercise, exercise.attempt()))
          .allMatch(entry -> entry.startsWith(root) && Files.exists(entry));
    }
    Downloads downloads = new Downloads(unpacked, never);
    assertThat(downloads.names())
        .isEqualTo(new Downloads(Workspace.current(), never).names())
        .allSatisfy(name -> assertThat(downloads.folder(name)).isNotEmptyDirectory());
  }

  @Test
  void aLabPlays() {
    Result lab = run("./workshop", "lab", "compaction");
    assertThat(lab.output()).contains("The lab is over");
    assertThat(lab.status()).isZero();
  }

  @Test
  void theDashboardShowsWhatTheGeneratorWrote() throws IOException {
    assertThat(run("./generate-test-data.sh", "sales", "--count", "10").status()).isZero();
    Process dashboard = offline("./workshop", "dashboard").start();
    try {
      await()
          .atMost(Duration.ofSeconds(30))
          .untilAsserted(() -> assertThat(fetch("api/picture")).contains("\"sales\""));
      assertThat(fetch("")).contains("main.js").doesNotContain("=\"http");
    } finally {
      dashboard.destroyForcibly().onExit().join();
    }
  }

  @Test
  void theGuideHasItsScripts() throws IOException {
    Process guide = offline("./workshop", "guide", "--port", "8081").start();
    try {
      assertThat(guide.inputReader(UTF_8).readLine()).startsWith("The guide is at");
      assertThat(
              run(
                      Launchers.where("curl"),
                      "-sI",
                      "--noproxy",
                      "*",
                      "127.0.0.1:8081/-/mermaid.min.js")
                  .output())
          .startsWith("HTTP/1.1 200");
    } finally {
      guide.destroyForcibly().onExit().join();
    }
  }

  /** The newer bundle rewords a step that is begun, and has a jar that this one lacks. */
  @Test
  void aNewerBundleUpdatesItWithNoMaven() throws IOException {
    Exercise begun = Course.in(root).find("3");
    Stub.completed(begun).writeTo(begun.folder());
    Sources mine = begun.attempt();
    Path newer = Files.copy(laptop.resolve("bundle.zip"), laptop.resolve("newer.zip"));
    try (FileSystem zip =
        FileSystems.newFileSystem(
            newer, Map.of("noCompression", true, "enablePosixFileAttributes", true))) {
      Path top = zip.getPath("kafka-workshop");
      for (Path file :
          List.of(Stub.filesToEdit(begun).getFirst(), begun.folder().resolve("README.md"))) {
        Path theirs = top.resolve(root.relativize(file).toString());
        Files.writeString(
            theirs,
            Files.readString(theirs)
                .replaceFirst("TODO step 1\\.|(?m)^1\\. .*?\\.\\*\\*", "$0 Now."));
      }
      Files.writeString(top.resolve(".workshop/build/lib/new.jar"), "PK");
    }

    assertThat(run("./workshop", "update", newer.toString()).ofSuccess())
        .contains("03-deserialization: Its text");
    assertThat(run("./workshop", "list").ofSuccess())
        .containsPattern("03-deserialization +started")
        .doesNotContain("Building");
    assertThat(begun.attempt()).isEqualTo(mine);
    assertThat(root.resolve(".workshop/build/lib/new.jar")).exists();
  }

  private static String fetch(String path) {
    return run(Launchers.where("curl"), "-s", "--noproxy", "*", "127.0.0.1:8080/" + path).output();
  }

  private static Result run(String... words) {
    return Checkout.run(offline(words), "");
  }

  private static ProcessBuilder offline(String... words) {
    ProcessBuilder command =
        instructor.command(
            Launchers.where("nsenter"),
            "--target=" + network.pid(),
            "--user",
            "--net",
            "--preserve-credentials");
    command.command().addAll(List.of(words));
    command.environment().remove("WORKSHOP_BROKER_PORT");
    return Launchers.withoutMaven(command).directory(root.toFile());
  }
}
