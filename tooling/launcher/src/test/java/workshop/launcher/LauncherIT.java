package workshop.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static workshop.cli.Checkout.assertRefusal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import workshop.cli.Checkout;
import workshop.cli.Checkout.Result;
import workshop.cli.Running;

/** The shell launchers, in a folder with spaces and an accent, with two broken exercises. */
@Tag("maintainers")
@DisabledOnOs(OS.WINDOWS)
class LauncherIT {
  private static Launchers launchers;

  @BeforeAll
  static void build() throws IOException {
    launchers = Launchers.built();
  }

  @Test
  void theFirstStartNeedsMavenShowsProgressAndGetsOverAKilledBuild() {
    assertRefusal(launchers.withNoMaven, "no mvn on PATH");
    assertThat(launchers.firstStart.output())
        .contains("Building the workshop", "module ", "Step 1 is next")
        .doesNotContain("WARNING");
  }

  @Test
  void theFirstBuildHasNoLibraryOfAnExerciseAndCopiesEachJarFromOneModuleAtATime() {
    assertThat(launchers.firstJars).noneMatch(jar -> jar.matches("(rocksdb|javalin|avro).*"));
    assertThat(launchers.firstMavenLog.lines().filter(line -> line.contains(":copy-dependencies")))
        .satisfiesExactly(
            first -> assertThat(first).contains("@ workshop-distribution"),
            second -> assertThat(second).contains("@ workshop-cli"));
  }

  @Test
  void laterCommandsNeverCallMaven() throws IOException {
    Path root = launchers.checkout.root();
    // As after switching branches and back: a new time, and the same content.
    Files.setLastModifiedTime(root.resolve("pom.xml"), FileTime.from(Instant.now()));
    Files.writeString(root.resolve("tooling/cli/src/main/.DS_Store"), "left by Finder");
    try {
      assertThat(launchers.run("workshop", "cluster", "up").status()).isZero();
      assertThat(launchers.run("generate-test-data.sh", "deserialization", "--count", "5").status())
          .isZero();
      assertThat(launchers.run("kafka-exec.sh", "kafka-topics --list").output().lines())
          .contains("kafka-exercise-consumer-1");
      Result refused =
          launchers.run("kafka-exec.sh", "kafka-topics --create --topic t --replication-factor 3");
      assertThat(refused.output()).contains("--brokers 3").doesNotContain("\tat ");
      assertThat(refused.status()).as("the tool's own status").isEqualTo(1);
    } finally {
      launchers.checkout.close();
    }
  }

  @Test
  void aChangedSourceCallsForABuildUntilItIsUndone() throws IOException {
    Path pom = launchers.checkout.root().resolve("tooling/labs/pom.xml");
    String original = Files.readString(pom);
    try {
      Files.writeString(pom, original + "<broken");
      assertRefusal(launchers.run("workshop", "list"), "no mvn on PATH", "tooling/labs/pom.xml");
      Result failed = Checkout.run(launchers.command(launchers.script("workshop"), "list"), "");
      assertThat(failed.output()).contains("The build failed", "changed: tooling/labs/pom.xml");
      assertThat(failed.status()).isEqualTo(2);
    } finally {
      Files.writeString(pom, original);
    }
    assertThat(launchers.run("workshop", "list").output()).contains("01-basic-producer");
  }

  @Test
  void aBuildThatIsKilledBeforeItTouchesAJarLeavesTheLastOneUsable(@TempDir Path stalled)
      throws IOException {
    Path mvn = Files.writeString(stalled.resolve("mvn"), "#!/bin/sh\nread forEver\n");
    assertThat(mvn.toFile().setExecutable(true)).isTrue();
    ProcessBuilder command = launchers.command(launchers.script("workshop"), "list");
    command.environment().merge("PATH", stalled.toString(), (path, first) -> first + ":" + path);
    Path pom = launchers.checkout.root().resolve("tooling/labs/pom.xml");
    String original = Files.readString(pom);
    try {
      Files.writeString(pom, original + "\n");
      Running build = new Running(command, "");
      build.awaitOutput("Building the workshop");
      build.child("Build.java").destroyForcibly();
      assertThat(build.result().status()).isEqualTo(2);
    } finally {
      Files.writeString(pom, original);
    }
    assertThat(launchers.run("workshop", "list").output()).contains("01-basic-producer");
  }

  @Test
  void namesAJarThatWasLostInAMove() throws IOException {
    Path build = launchers.checkout.root().resolve(".workshop/build");
    Path jar = build.resolve("lib/workshop-labs-1.jar");
    Path lost = Files.move(jar, build.resolve("lost"));
    try {
      Files.delete(build.resolve("stamp"));
      assertRefusal(launchers.run("workshop", "list"), "workshop-labs-1.jar is missing");
    } finally {
      Files.move(lost, jar);
    }
    assertThat(launchers.run("workshop", "list").output()).contains("01-basic-producer");
  }

  @Test
  void clientJarsAreOnTheClassPath(@TempDir Path folder) throws IOException {
    ProcessBuilder command = launchers.command(launchers.script("generate-test-data.sh"), "sales");
    Launchers.assertLogsInWithAJar(command, folder);
  }

  @Test
  void namesAJavaThatIsTooOld(@TempDir Path oldJdk) throws IOException {
    Path java = Files.createDirectories(oldJdk.resolve("bin")).resolve("java");
    Files.writeString(java, "#!/bin/sh\necho java.base@11.0.2\necho jdk.compiler@11.0.2\n");
    assertThat(java.toFile().setExecutable(true)).isTrue();

    ProcessBuilder command = launchers.command(launchers.script("workshop"));
    command.environment().put("JAVA_HOME", oldJdk.toString());
    assertRefusal(Checkout.run(command, ""), "not a JDK of version 25 or later", "Install JDK 25");
  }
}
