package workshop.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static workshop.cli.Checkout.assertRefusal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import workshop.checks.course.Exercise;
import workshop.checks.course.SavedWork;
import workshop.checks.course.Sources;
import workshop.checks.course.Stub;

/** Checks and resets that are killed, or that run side by side. */
@Tag("maintainers")
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "Java cannot read command lines there")
class ExerciseFaultsIT {
  @AutoClose private final Checkout checkout = Checkout.temporary();
  private final Exercise exercise = checkout.exercise("3");
  private final Path state = checkout.workspace.state();
  private Sources edits;

  @BeforeEach
  void solveTheExercise() throws IOException {
    checkout.solve("3");
    edits = exercise.attempt();
  }

  @Test
  void aKilledCheckOrBrokerCostsNoProgressAndLeavesNothing() {
    checkout.succeed("check", "3");

    Running losesItsBroker = checkout.start("check", "3");
    losesItsBroker.child("agent.Agent");
    losesItsBroker.child("BrokerMain").destroyForcibly();
    assertRefusal(losesItsBroker.result(), "broker stopped, so there is no verdict");

    for (String child : List.of("BrokerMain", "agent.Agent")) {
      Running check = checkout.start("check", "3");
      check.child(child);
      check.kill();
      checkout.assertNoProcessIsLeft();
    }
    assertThat(checkout.succeed("list")).containsPattern("03-deserialization +done");

    Running other = checkout.start("check", "3");
    checkout.succeed("check", "3");
    other.result().ofSuccess();
    assertThat(state.resolve("scratch")).isEmptyDirectory();
    assertThat(state.resolve("private-brokers")).isEmptyDirectory();
  }

  @Test
  void aCheckThatAResetOvertakesDoesNotMarkTheStubDone() {
    Running check = checkout.start("check", "3");
    check.child("agent.Agent");
    Running.whileSuspended(check.handle(), () -> checkout.succeed("reset", "3"));

    check.result().ofSuccess();

    assertThat(checkout.succeed("list")).doesNotContainPattern("03-deserialization +done");
    assertThat(exercise.attempt()).isEqualTo(Stub.of(exercise));
  }

  @Test
  void resetsThatAreKilledOrRunAtOnceLeaveOneWholeBackup() throws IOException {
    // The file makes the saving last, and the folders the deleting.
    Path main = exercise.folder().resolve("src/main");
    Path large = Files.write(main.resolve("large"), new byte[50 << 20]);
    for (int i = 0; i < 3000; i++) {
      Files.createDirectory(main.resolve("empty-" + i));
    }
    Path backups = SavedWork.folderOf(checkout.workspace).resolve("backups");

    checkout
        .start("reset", "3")
        .killWhen(() -> Files.isDirectory(backups) && !in(backups).isEmpty());
    checkout.start("reset", "3").killWhen(() -> !Files.exists(large));
    Running other = checkout.start("reset", "3");
    String said = checkout.succeed("reset", "3") + other.result().ofSuccess();

    assertThat(exercise.attempt()).isEqualTo(Stub.of(exercise));
    assertThat(in(backups)).hasSize(1);
    Path backup = in(backups).get(0);
    assertThat(Sources.read(backup, "main").files()).isEqualTo(edits.files());
    assertThat(backup.resolve("src/main/large")).hasSize(50 << 20);
    assertThat(said).contains("already the untouched stub");
  }

  @Test
  void afterHalfAResetTheNextNamesTheBackupWithTheEdits() throws IOException {
    String first = checkout.succeed("reset", "3");
    Files.writeString(Stub.filesToEdit(exercise).get(0), "");

    assertThat(checkout.succeed("reset", "3")).isEqualTo(first);

    Files.writeString(Stub.filesToEdit(exercise).get(0), "newer");
    assertThat(checkout.succeed("reset", "3")).contains("saved in").isNotEqualTo(first);
  }

  private static List<Path> in(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.toList();
    }
  }
}
