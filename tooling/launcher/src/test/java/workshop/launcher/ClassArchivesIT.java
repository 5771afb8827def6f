package workshop.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import workshop.checks.course.Stub;
import workshop.cli.Checkout.Result;
import workshop.cli.Running;
import workshop.support.Processes;
import workshop.workspace.StateFiles;

/** What follows a launcher's build. These tests need a build folder that they may damage. */
@Tag("maintainers")
@DisabledOnOs(OS.WINDOWS)
class ClassArchivesIT {
  private static Launchers launchers;
  private static Path build;

  @BeforeAll
  static void build() throws IOException {
    launchers = Launchers.built();
    build = launchers.checkout.root().resolve(".workshop/build");
  }

  @Test
  void theFirstStartMakesThemAllAfterItsVerdict() {
    assertThat(launchers.firstStart.output())
        .containsSubsequence("Step 1 is next", "Making class archives")
        .doesNotContain("could not be made");
    assertThat(List.of("broker", "tools", "program", "generator", "cli"))
        .allSatisfy(name -> assertThat(build.resolve(name + ".jsa")).isNotEmptyFile());
  }

  @Test
  void aFailureIsReportedOnceAndTheDoctorTriesAgain() throws IOException {
    outdate("generator");
    Path obstacle = build.resolve("generator.jsa.draft");
    Files.createDirectories(obstacle.resolve("in the way"));
    try {
      Result first = launchers.run("workshop", "check", "1");
      assertThat(first.output())
          .containsSubsequence(
              "Step 1 is next", "could not be made", "generator.jsa", "./workshop doctor");
      assertThat(first.status()).as("the verdict's own status").isEqualTo(1);
      assertThat(launchers.run("workshop", "check", "1").output()).doesNotContain("archive");
      assertThat(launchers.run("workshop", "doctor").output()).containsPattern("note +Archives");
    } finally {
      StateFiles.delete(obstacle);
    }
    assertThat(launchers.run("workshop", "doctor").output()).containsPattern("ok +Archives");
    assertThat(build.resolve("generator.jsa.inputs")).exists();
  }

  @Test
  void aWatchMakesThemOnlyBetweenChecksAndLeavesNoProcess() throws IOException {
    outdate("generator");
    Running watch = watch();
    try {
      ProcessHandle first = watch.child("cli.Rehearsal");
      // Suspended, it cannot end by itself.
      Running.whileSuspended(
          first,
          () -> {
            Path stub = Stub.filesToEdit(launchers.checkout.exercise("1")).get(0);
            StateFiles.write(stub, StateFiles.read(stub) + "// A save.\n");
            Running.awaitPoint(() -> Processes.hasEnded(first));
          });
      ProcessHandle second = watch.child("cli.Rehearsal");
      Running.awaitPoint(() -> second.children().findAny().isPresent());
    } finally {
      watch.kill();
    }
    launchers.checkout.assertNoProcessIsLeft();
    assertThat(watch.output()).doesNotContain("could not be made");
    assertThat(build.resolve("generator.jsa.inputs")).doesNotExist();

    Running undisturbed = watch();
    try {
      await()
          .atMost(Duration.ofMinutes(2))
          .until(() -> Files.exists(build.resolve("archives.attempted")));
    } finally {
      undisturbed.kill();
    }
    assertThat(build.resolve("generator.jsa.inputs")).exists();
  }

  private static Running watch() {
    return new Running(launchers.command(launchers.script("workshop"), "watch", "1"), "");
  }

  /** As a new jar would, without the time that Maven takes. */
  private static void outdate(String archive) throws IOException {
    Files.delete(build.resolve(archive + ".jsa.inputs"));
    Files.delete(build.resolve("archives.attempted"));
  }
}
