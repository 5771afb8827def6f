package workshop.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static workshop.cli.Checkout.assertRefusal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import workshop.checks.course.Stub;
import workshop.cli.Checkout.Result;

/**
 * Signals freeze or starve the processes of one check, so the rest of the machine is not slowed.
 */
@Tag("maintainers")
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "It has no signals")
class SlowMachineIT {
  /** Longer than a check waits for a program's first record. */
  private static final String FREEZE = "kill -STOP $@; sleep 12; kill -CONT $@";

  private static final String STARVE = "kill -STOP $@; sleep 0.3; kill -CONT $@; sleep 0.02";

  @AutoClose private final Checkout checkout = Checkout.temporary();
  private final Path file = Stub.filesToEdit(checkout.exercise("1")).get(0);

  @BeforeEach
  void solveTheExercise() throws IOException {
    checkout.solve("1");
  }

  @Test
  void aFrozenCheckStillPassesACorrectProgram() throws IOException {
    Path started = checkout.root().resolve("started");
    // On its first start only, the program lets the test catch it before it has sent anything.
    beforeItProduces(
        "if (new java.io.File(\"%s\").mkdir()) { stop.pause(Duration.ofSeconds(5)); }"
            .formatted(started));
    Running check = checkout.start("check", "1");
    Running.awaitPoint(() -> Files.exists(started));

    onItsProcesses(check, FREEZE);

    check.result().ofSuccess();
    assertThat(checkout.succeed("list")).containsPattern("01-basic-producer +done");
  }

  @Test
  void aProgramThatWasTooSlowToReachTheBrokerGetsASecondAttempt() throws IOException {
    beforeItProduces(
        """
        if (new java.io.File("%s").mkdir()) {
          String servers = config.getProperty("bootstrap.servers");
          System.err.println(workshop.support.ClusterConnection.noAnswerFrom(servers));
          Runtime.getRuntime().halt(2);
        }
        """
            .formatted(checkout.root().resolve("started")));
    checkout.succeed("check", "1");
    assertThat(checkout.root().resolve("started")).exists();
  }

  @Test
  void aTimeoutIsAVerdictOnlyIfTheCheckWasNotStarved() throws IOException {
    beforeItProduces("stop.pause(Duration.ofDays(1));");
    Result unhindered = checkout.run("check", "1");
    assertThat(unhindered.output()).contains("did not send a record");
    assertThat(unhindered.status()).isEqualTo(1);

    Running check = checkout.start("check", "1");
    check.child("agent.Agent");
    await()
        .pollInSameThread()
        .pollInterval(Duration.ofMillis(1))
        .atMost(Duration.ofMinutes(4))
        .until(() -> {
          onItsProcesses(check, STARVE);
          return check.hasEnded();
        });

    assertRefusal(check.result(), "too busy", "no verdict");
  }

  private void beforeItProduces(String statement) throws IOException {
    String opening = "try (var producer";
    Files.writeString(file, Files.readString(file).replace(opening, statement + opening));
  }

  private static void onItsProcesses(Running check, String script) {
    String pids =
        Stream.concat(Stream.of(check.handle()), check.handle().descendants())
            .map(process -> Long.toString(process.pid()))
            .collect(joining(" "));
    Checkout.run(new ProcessBuilder("sh", "-c", script.replace("$@", pids)), "");
  }
}
