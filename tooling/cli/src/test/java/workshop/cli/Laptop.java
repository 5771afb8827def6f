package workshop.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import workshop.workspace.ClassArchive;
import workshop.workspace.FreePorts;
import workshop.workspace.Jvm;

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
    return command;
  }
}
