package workshop.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import workshop.checks.course.Exercise;
import workshop.checks.harness.ProgramLauncher;
import workshop.support.ClientJars;
import workshop.workspace.ClassArchive;
import workshop.workspace.FreePorts;
import workshop.workspace.Jvm;
import workshop.workspace.maven.Fetching;

/** The three launchers' commands, under the variables that one person has exported. */
record Laptop(Checkout checkout, Map<String, String> variables) {
  Laptop with(String variable, String value) {
    Map<String, String> more = new HashMap<>(variables);
    more.put(variable, value);
    return new Laptop(checkout, more);
  }

  ProcessBuilder workshop(String... arguments) {
    return exporting(checkout.command(arguments));
  }

  ProcessBuilder solution(String number) {
    return with("WORKSHOP_HTTP_PORT", Integer.toString(FreePorts.range()))
        .workshop("run", number, "--solution");
  }

  /** A solution's main class, with none of what {@code run} does first. */
  ProcessBuilder inAnIde(String number, Path classes) {
    Exercise exercise = checkout.exercise(number);
    try (ProgramLauncher launcher = new ProgramLauncher(checkout.workspace, exercise, classes)) {
      assertThat(launcher.compile(exercise.solution(), Fetching.ON_STANDARD_ERROR)).isEmpty();
      return exporting(checkout.here(launcher.jvm().running(exercise.mainClass(), List.of())));
    }
  }

  ProcessBuilder generator(String scenario, int count) {
    return java(
        "workshop-generator",
        ClassArchive.GENERATOR,
        "workshop.generator.GenerateTestData",
        List.of(scenario, "--count", Integer.toString(count)));
  }

  ProcessBuilder kafkaExec(String command) {
    return java(
        "workshop-distribution",
        ClassArchive.TOOLS,
        "workshop.distribution.KafkaExec",
        List.of(command));
  }

  /** The one command in a page of the docs that has this text, with its lines joined. */
  String documented(String page, String text) throws IOException {
    String markdown = Files.readString(checkout.root().resolve("docs").resolve(page));
    List<String> found =
        Pattern.compile("(?s)```sh\\R(.*?)```")
            .matcher(markdown)
            .results()
            .flatMap(block -> block.group(1).replaceAll("\\\\\\R", "").lines())
            .filter(line -> line.contains(text))
            .toList();
    assertThat(found).as("commands in %s with %s", page, text).hasSize(1);
    return found.get(0);
  }

  /** Runs a command that must succeed, and returns what it printed. */
  static String succeed(ProcessBuilder command, String input) {
    return Checkout.run(command, input).ofSuccess();
  }

  static String succeed(ProcessBuilder command) {
    return succeed(command, "");
  }

  private ProcessBuilder java(
      String module, ClassArchive archive, String mainClass, List<String> arguments) {
    Jvm jvm = new Jvm(checkout.workspace, module).quickStart().using(archive);
    return exporting(checkout.here(jvm.running(mainClass, arguments)));
  }

  private ProcessBuilder exporting(ProcessBuilder command) {
    command.environment().putAll(variables);
    if (variables.containsKey(ClientJars.VARIABLE)) {
      // As the launchers do.
      int classPath = command.command().indexOf("-cp") + 1;
      command
          .command()
          .set(
              classPath,
              command.command().get(classPath)
                  + File.pathSeparator
                  + variables.get(ClientJars.VARIABLE));
    }
    return command;
  }
}
