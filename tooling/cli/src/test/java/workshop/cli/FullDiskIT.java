package workshop.cli;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import workshop.checks.course.Exercise;
import workshop.checks.course.Progress;
import workshop.checks.course.SavedWork;
import workshop.checks.course.Sources;
import workshop.checks.course.Stub;
import workshop.cli.Checkout.Result;
import workshop.workspace.Jvm;
import workshop.workspace.StateFiles;
import workshop.workspace.Workspace;

/**
 * A checkout on a small disk that fills up. The disk is mounted in a namespace that only a child
 * JVM sees, and goes with that JVM, so the steps run there.
 */
@Tag("maintainers")
@EnabledOnOs(OS.LINUX)
class FullDiskIT {
  private static final String MOUNT = "mount -t tmpfs -o size=64m tmpfs \"$0\" && exec \"$@\"";

  @Test
  void theFullDiskIsNamedAndNothingIsLost(@TempDir Path disk) {
    List<String> mounted =
        List.of("unshare", "--map-root-user", "--mount", "sh", "-c", MOUNT, disk.toString());
    ProcessBuilder trial = new ProcessBuilder("true").redirectErrorStream(true);
    trial.command().addAll(0, mounted);
    Result mayMount = Checkout.run(trial, "");
    assumeTrue(mayMount.status() == 0, "This machine allows no private mount: " + mayMount);

    ProcessBuilder steps =
        new Jvm(Workspace.current(), "workshop-cli")
            .quickStart()
            .alsoOnClassPath(
                Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                    .map(Path::of)
                    .toList())
            .running(Steps.class.getName(), List.of(disk.toString()));
    steps.command().addAll(0, mounted);

    Checkout.run(steps.redirectErrorStream(true), "").ofSuccess();
  }

  record Steps(Checkout checkout, Path filler) {
    public static void main(String[] args) throws IOException {
      Path disk = Path.of(args[0]);
      try (Checkout checkout = new Checkout(disk.resolve("workshop"))) {
        Steps steps = new Steps(checkout, disk.resolve("filler"));
        steps.duringUpAndUnderARunningBroker();
        steps.duringChecks();
        steps.duringReset();
      }
    }

    private void duringUpAndUnderARunningBroker() {
      Running up = checkout.start("cluster", "up");
      Running.whileSuspended(up.nodeIn(checkout.node("broker")), () -> fill(0));
      assertNamesTheDisk(up.result());
      free();

      checkout.succeed("cluster", "up");
      Acknowledged records = new Acknowledged(checkout);
      records.addSome();
      fill(100_000);
      assertThat(records.offer(10_000, Duration.ofSeconds(3))).isLessThan(10_000);
      checkout.assertNoProcessIsLeft();

      assertThat(checkout.succeed("cluster", "ps")).contains("stopped", "The disk is full");
      assertNamesTheDisk(checkout.run("cluster", "up"));
      assertNamesTheDisk(checkout.run("run", "1"));
      assertNamesTheDisk(checkout.run());
      free();
      checkout.succeed("cluster", "up");
      records.addSome();

      fill(0);
      checkout.succeed("cluster", "down");
      free();
      checkout.succeed("cluster", "up");
      records.assertAllAreThere();
      checkout.succeed("cluster", "down");
    }

    private void duringChecks() throws IOException {
      checkout.solve("3");
      checkout.succeed("check", "3");
      checkout.succeed("hint", "3");

      Running check = checkout.start("check", "3");
      check.child("BrokerMain");
      Running.whileSuspended(check.handle(), () -> fill(0));
      assertNamesTheDisk(check.result());
      fill(0);
      assertNamesTheDisk(checkout.run("hint", "3"));
      free();

      Running watch = checkout.start("watch", "6");
      watch.awaitOutput("does not pass yet");
      checkout.solve("6");
      watch.awaitOutput("06-serialization passes");
      ProcessHandle broker = watch.child("BrokerMain");
      fill(0);
      // A broker dies at its next write. The one that replaces it cannot start until there is room.
      broker.destroyForcibly();
      Running.awaitPoint(() -> !broker.isAlive());
      Path file = Stub.filesToEdit(checkout.exercise("6")).get(0);
      Files.writeString(file, "\n", APPEND);
      watch.awaitOutput("The disk is full");
      free();
      Files.writeString(file, "\n", APPEND);
      Running.awaitPoint(() -> Progress.of(checkout.workspace).isDone(checkout.exercise("6")));
      assertThat(watch.kill()).doesNotContain("does not compile", "\tat ");

      assertThat(checkout.succeed("list")).containsPattern("03-deserialization +done");
      assertThat(checkout.succeed("hint", "3")).startsWith("Hint 2");
    }

    private void duringReset() throws IOException {
      Exercise exercise = checkout.exercise("3");
      Sources edits = exercise.attempt();
      Path backups = SavedWork.folderOf(checkout.workspace).resolve("backups");

      // Room for part of the backup, and then for the backup but little else.
      for (int room : List.of(5_000, 40_000)) {
        fill(room);
        assertNamesTheDisk(checkout.run("reset", "3"));
        assertThat(exercise.attempt()).isEqualTo(edits);
        free();
      }
      checkout.succeed("reset", "3");

      assertThat(backups.toFile().listFiles())
          .singleElement()
          .matches(backup -> Sources.read(backup.toPath(), "main").files().equals(edits.files()));
    }

    private void fill(int bytesToLeave) {
      Path kept = filler.resolveSibling("kept-free");
      StateFiles.write(kept, "x".repeat(bytesToLeave));
      assertThatIOException()
          .isThrownBy(() -> Files.write(filler, new byte[64 << 20], CREATE, APPEND));
      StateFiles.delete(kept);
    }

    private void free() {
      StateFiles.delete(filler);
    }

    private static void assertNamesTheDisk(Result result) {
      Checkout.assertRefusal(result, "The disk is full", "Free some space");
      assertThat(result.output()).doesNotContain("--volumes");
    }
  }
}
