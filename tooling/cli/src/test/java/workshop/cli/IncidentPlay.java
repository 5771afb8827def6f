package workshop.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import workshop.checks.course.Progress;
import workshop.cli.Checkout.Result;
import workshop.incidents.IncidentFolder;
import workshop.workspace.ClassArchive;
import workshop.workspace.Jvm;

/** One start of an incident, in a copy of the workshop, and the repairs that are typed after it. */
final class IncidentPlay implements AutoCloseable {
  private static final Duration TO_TAKE_EFFECT = Duration.ofMinutes(2);
  private static final Pattern ALERT =
      Pattern.compile("\\*\\*Alert:\\*\\*[^`]*`([\\w-]+)`\\s+in\\s+`([^`]+)`");

  private final Checkout checkout = Checkout.temporary();
  private final IncidentFolder incident;

  /** The launchers would build the copy. Their stand-ins run the jars that Maven has built. */
  IncidentPlay(IncidentFolder incident) throws IOException {
    this.incident = incident;
    writeLauncher("workshop", checkout.command());
    writeLauncher(
        "kafka-exec.sh",
        Jvm.asLaunched(checkout.workspace, ClassArchive.TOOLS)
            .running("workshop.distribution.KafkaExec", List.of()));
  }

  /** Plays the sections of repairs.md that have these titles. */
  void assertVerdicts(List<String> titles) {
    assertThat(checkout.succeed("incident", "start", incident.name()))
        .contains(incident.title())
        .doesNotContain(incident.name(), "${");
    List<Repair> repairs =
        Repair.allIn(checkout.succeed("incident", "solution")).stream()
            .filter(repair -> titles.contains(repair.title()))
            .toList();
    assertThat(repairs).hasSameSizeAs(titles);

    for (Repair repair : repairs) {
      Checkout.run(checkout.here(new ProcessBuilder("sh", "-ec", repair.script())), "").ofSuccess();
      if (repair.isRight()) {
        awaitPass(repair);
        assertMetricsAreReal();
      } else {
        awaitFailure(repair);
      }
    }
    assertThat(Progress.of(checkout.workspace).isSolved(incident.name()))
        .isEqualTo(repairs.getLast().isRight());
  }

  /** A backlog may take more than one check to drain. No check may find harm meanwhile. */
  private void awaitPass(Repair repair) {
    String passed =
        checkUntil(
                repair,
                result ->
                    result.status() == 0 || result.output().matches("(?s).*FAIL   (no|each) .*"))
            .ofSuccess();

    assertThat(passed)
        .contains("Cause:", "Evidence:", "Prevention:", "Alert:")
        .doesNotContain("${");
  }

  /** The one that the postmortem names, and each one that the status shows. */
  private void assertMetricsAreReal() {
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

    List<String> rows =
        checkout
            .succeed("incident", "status")
            .lines()
            .filter(line -> line.matches("  [\\w-]+ .*"))
            .toList();
    for (String row : rows) {
      String label = row.strip().split(" ", 2)[0];
      assertThat(rows).as(label).anyMatch(other -> other.matches("  " + label + " .*\\w.*"));
    }
  }

  /** The harm may take a moment to happen. No check may pass meanwhile. */
  private void awaitFailure(Repair repair) {
    Result result =
        checkUntil(
            repair, it -> it.status() != 1 || repair.verdictPattern().matcher(it.output()).find());

    assertThat(result.status()).as("%s%n%s", repair.title(), result.output()).isEqualTo(1);
  }

  private Result checkUntil(Repair repair, Predicate<Result> isFinal) {
    return await(repair.title())
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .atMost(TO_TAKE_EFFECT)
        .until(() -> checkout.run("incident", "check"), isFinal);
  }

  private void writeLauncher(String name, ProcessBuilder command) throws IOException {
    Path script = checkout.root().resolve(name);
    Files.writeString(
        script,
        command.command().stream()
            .collect(Collectors.joining("' '", "#!/bin/sh\nexec '", "' \"$@\"\n")));
  }

  /** Fails the test if any process stays. */
  @Override
  public void close() {
    try (checkout) {
      checkout.succeed("incident", "end");
    }
  }
}
