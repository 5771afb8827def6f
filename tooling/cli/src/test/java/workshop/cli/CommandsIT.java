package workshop.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static workshop.cli.Checkout.assertRefusal;

import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import workshop.checks.course.Course;
import workshop.checks.course.Exercise;
import workshop.checks.course.Progress;
import workshop.checks.course.Stub;
import workshop.checks.verdict.Verdict;
import workshop.cli.Checkout.Result;
import workshop.support.Port;
import workshop.workspace.FreePorts;

/** The commands as a script would call them, with no terminal. */
class CommandsIT {
  @AutoClose private final Checkout checkout = Checkout.temporary();

  @Test
  void theFirstStartBringsUpKafkaAndNamesTheFirstStep() throws IOException {
    Result first = checkout.run();

    assertThat(first.output())
        .contains(
            "Started Kafka", "Created the topic test-topic", "BasicProducer.java", "Step 1 is next")
        .doesNotContain("\u001b");
    assertThat(first.status()).isZero();

    Result stub = checkout.run("run", "1");
    assertThat(stub.output()).contains("To do: step 1").doesNotContain("\tat ");
    assertThat(stub.status()).isEqualTo(1);

    Result solution = checkout.run("run", "05", "--solution", "--", "non-blocking", "7");
    assertThat(solution.output().lines()).filteredOn(line -> line.contains("offset")).hasSize(7);
    assertThat(solution.status()).isZero();

    Process running = checkout.command("run", "1", "--solution").start();
    assertThat(running.inputReader(UTF_8).readLine()).startsWith("Message 1 is in partition");
    List<ProcessHandle> children = running.descendants().toList();
    running.destroyForcibly();
    await()
        .atMost(Duration.ofSeconds(30))
        .until(() -> children.stream().allMatch(child -> child.info().command().isEmpty()));
  }

  @Test
  void theDoctorStillReportsWhenASettingIsWrong() {
    ProcessBuilder doctor = checkout.command("doctor");
    doctor.environment().put("WORKSHOP_CLIENT_CONFIG", "missing.properties");

    Result report = Checkout.run(doctor, "");

    assertThat(report.output()).contains("JDK", "a private broker starts", "missing.properties");
    assertThat(report.status()).isNotZero();
  }

  @Test
  void theDashboardShowsTheAttendeesProgress() throws IOException {
    checkout.solve("2");
    Exercise solved = checkout.exercise("2");
    Progress.of(checkout.workspace).record(solved, solved.attempt(), new Verdict(List.of()));
    int port = FreePorts.range();
    Running dashboard = checkout.start("dashboard", "--port", Integer.toString(port));
    try {
      String address = "http://127.0.0.1:" + port + "/";
      dashboard.awaitOutput(address);
      try (InputStream progress =
          URI.create(address + "api/progress")
              .toURL()
              .openConnection(Proxy.NO_PROXY)
              .getInputStream()) {
        assertThat(progress)
            .asString(UTF_8)
            .contains(
                "\"01-basic-producer\",\"done\":false", "\"02-basic-consumer\",\"done\":true");
      }
    } finally {
      dashboard.kill();
    }
  }

  @Test
  void anExerciseCountsAsDoneOnlyAsItWasChecked() throws IOException {
    // A broken file in one exercise must not stop another.
    Files.writeString(Stub.filesToEdit(checkout.exercise("2")).get(0), "class {");
    assertThat(checkout.run("check", "3").status()).isEqualTo(1);

    checkout.solve("3");
    Result passed = checkout.run("check", "Deserialization");
    assertThat(passed.status()).as(passed.output()).isZero();
    assertThat(checkout.run("list").output())
        .containsPattern("01-basic-producer +to do")
        .containsPattern("02-basic-consumer +started")
        .containsPattern("03-deserialization +done");

    Path file = Stub.filesToEdit(checkout.exercise("3")).get(0);
    String solved = Files.readString(file);
    Files.writeString(file, "\uFEFF" + solved.replace("\n", "\r\n"));
    assertThat(checkout.run("list").output()).containsPattern("03-deserialization +done");
    Files.writeString(file, "// A comment\n" + solved.replace("  ", "\t"));
    assertThat(checkout.run("list").output()).containsPattern("03-deserialization +done");
    Files.writeString(file, solved + "class Edited {}\n");
    assertThat(checkout.run("list").output()).containsPattern("03-deserialization +edited");
  }

  @Test
  void resetSavesTheAttendeesVersionFirst() throws IOException {
    Path file = Stub.filesToEdit(checkout.exercise("1")).get(0);
    String stub = Files.readString(file);
    byte[] notEvenUtf8 = {'m', 'i', 'n', 'e', (byte) 0xE9};
    Files.write(file, notEvenUtf8);

    assertThat(Checkout.run(checkout.command("reset", "--all"), "n\n").output())
        .contains("Nothing was reset");
    assertThat(checkout.run("reset", "--all").status()).isEqualTo(2);
    assertThat(file).hasBinaryContent(notEvenUtf8);

    List<String> said = checkout.run("reset", "1").output().lines().toList();
    Path backup = checkout.root().resolve(said.getLast());
    assertThat(backup.resolve(checkout.exercise("1").folder().relativize(file)))
        .hasBinaryContent(notEvenUtf8);
    assertThat(file).content(UTF_8).isEqualTo(stub);
  }

  @Test
  void hintsComeOneAtATimeAndTheSolutionAsADiff() {
    assertThat(checkout.run("hint", "2").output()).startsWith("Hint 1 of 3");
    assertThat(checkout.run("hint", "02-basic-consumer").output()).startsWith("Hint 2 of 3");
    assertThat(checkout.run("solution", "2").output())
        .contains("-    Todo.step(1", "+      consumer.commitSync();");
    assertThat(checkout.run("completion").output()).contains("02-basic-consumer", "--solution");
  }

  @Test
  void demoRunsEverySolutionAndLeavesNothing() {
    Result demo = checkout.run("demo");

    int count = Course.in(checkout.root()).exercises().size();
    assertThat(demo.output())
        .contains("key 1: Message 1", "\"firstName\":\"Joan\"", "All " + count + " solutions ran");
    assertThat(demo.status()).isZero();
    assertThat(checkout.workspace.state().resolve("scratch")).isEmptyDirectory();
  }

  @Test
  void badInputGetsACauseAndARemedy() throws IOException {
    assertRefusal(checkout.run("check", "99"), "no exercise \"99\"", "./workshop list");
    assertRefusal(checkout.run("chekc"), "check", "--help");
    assertRefusal(checkout.run("run", "1"), "No Kafka broker answers", "./workshop cluster up");
    assertRefusal(checkout.run("cluster", "up", "--brokers", "2"), "1 or 3");

    try (ServerSocket other = new ServerSocket(checkout.port, 50, Port.LOOPBACK_ADDRESS)) {
      assertRefusal(checkout.run(), "Port " + other.getLocalPort(), "WORKSHOP_BROKER_PORT");
      Result doctor = checkout.run("doctor");
      assertThat(doctor.output()).containsPattern("FAULT +Ports").containsPattern("ok +Java");
      assertThat(doctor.status()).isEqualTo(2);
    }
  }
}
