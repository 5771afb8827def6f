package workshop.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import workshop.cli.Checkout.Result;
import workshop.incidents.IncidentFolder;
import workshop.workspace.ClassArchive;
import workshop.workspace.Jvm;
import workshop.workspace.Workspace;

/** Plays each section of each incident's {@code repairs.md} in a shell, and asserts the verdict. */
@Tag("maintainers")
class IncidentsIT {
  private static final Duration TO_TAKE_EFFECT = Duration.ofMinutes(2);
  private static final Pattern ALERT =
      Pattern.compile("\\*\\*Alert:\\*\\*[^`]*`([\\w-]+)`\\s+in\\s+`([^`]+)`");
  private static Checkout checkout;

  /** The sections that are played after one start. Only the last one changes anything. */
  record Play(IncidentFolder incident, List<String> titles) {
    @Override
    public String toString() {
      return incident + ": " + titles.getLast();
    }
  }

  static Stream<Play> plays() {
    List<Play> plays = new ArrayList<>();
    for (IncidentFolder incident : IncidentFolder.allIn(Workspace.current().root())) {
      List<String> titles = new ArrayList<>();
      for (Repair repair : Repair.allIn(incident.text("repairs.md"))) {
        titles.add(repair.title());
        if (!repair.changesNothing()) {
          plays.add(new Play(incident, List.copyOf(titles)));
          titles.clear();
        }
      }
      assertThat(titles).as("%s must end with a right or a harmful repair", incident).isEmpty();
    }
    Pattern wanted = Pattern.compile(System.getProperty("incidents", ""));
    return plays.stream().filter(play -> wanted.matcher(play.toString()).find());
  }

  /** The launchers would build this copy. Their stand-ins run the jars that Maven has built. */
  @BeforeAll
  static void copyTheWorkshop() throws IOException {
    checkout = Checkout.temporary();
    writeLauncher("workshop", checkout.command());
    writeLauncher(
        "kafka-exec.sh",
        Jvm.asLaunched(checkout.workspace, ClassArchive.TOOLS)
            .running("workshop.distribution.KafkaExec", List.of()));
  }

  @AfterEach
  void end() {
    checkout.succeed("incident", "end");
    checkout.assertNoProcessIsLeft();
  }

  @AfterAll
  static void delete() {
    checkout.close();
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("plays")
  void isJudgedByItsOutcome(Play play) {
    assertThat(checkout.succeed("incident", "start", play.incident().name()))
        .contains(play.incident().symptom())
        .doesNotContain(play.incident().name(), "${");

    for (Repair repair : Repair.allIn(checkout.succeed("incident", "solution"))) {
      if (play.titles().contains(repair.title())) {
        Checkout.run(checkout.here(new ProcessBuilder("sh", "-ec", repair.script())), "")
            .ofSuccess();
        if (repair.isRight()) {
          awaitPass(repair, play.incident());
        } else {
          awaitFailure(repair);
        }
      }
    }
  }

  /** A backlog may take more than one check to drain. No check may find harm meanwhile. */
  private static void awaitPass(Repair repair, IncidentFolder incident) {
    String passed =
        checkUntil(
                repair,
                result ->
                    result.status() == 0 || result.output().matches("(?s).*FAIL   (no|each) .*"))
            .ofSuccess();

    assertThat(passed)
        .contains("Cause:", "Evidence:", "Prevention:", "Alert:")
        .doesNotContain("${");
    Matcher alert = ALERT.matcher(incident.postmortem());
    assertThat(alert.find()).as("the alert names a metric and its MBean").isTrue();
    String source =
        switch (alert.group(2).replaceFirst(":.*", "")) {
          case "kafka.consumer" -> "billing";
          case "kafka.producer" -> "checkout";
          case "kafka.controller" -> "controller";
          default -> "broker";
        };
    assertThat(checkout.succeed("incident", "metrics", source, alert.group(1)))
        .containsPattern(Pattern.quote(alert.group(2)) + ",(.*[= ])?" + alert.group(1) + "[ ,]");
  }

  /** The harm may take a moment to happen. No check may pass meanwhile. */
  private static void awaitFailure(Repair repair) {
    Result result =
        checkUntil(
            repair, it -> it.status() != 1 || repair.verdictPattern().matcher(it.output()).find());

    assertThat(result.status()).as("%s%n%s", repair.title(), result.output()).isEqualTo(1);
  }

  private static Result checkUntil(Repair repair, Predicate<Result> isFinal) {
    return await(repair.title())
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .atMost(TO_TAKE_EFFECT)
        .until(() -> checkout.run("incident", "check"), isFinal);
  }

  private static void writeLauncher(String name, ProcessBuilder command) throws IOException {
    Path script = checkout.root().resolve(name);
    Files.writeString(
        script,
        command.command().stream()
            .collect(Collectors.joining("' '", "#!/bin/sh\nexec '", "' \"$@\"\n")));
  }
}
