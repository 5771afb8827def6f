package workshop.labs;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import workshop.workspace.ClassArchive;
import workshop.workspace.Jvm;
import workshop.workspace.Workspace;

/**
 * What the launcher scripts would start, without their shell. {@code ./workshop} depends on this
 * module, so it names itself.
 *
 * @param commands the JVM of {@code ./workshop}, which has this module on its class path
 */
public record Programs(ClassArchive commands, Class<?> mainClass) {
  private static final String CHILD_MAIN = "workshop.agent.ChildMain";

  Jvm cli(Workspace workspace) {
    return Jvm.asLaunched(workspace, commands);
  }

  /** With {@code inputStops}, a line on the process's input is Ctrl-C, on Windows too. */
  ProcessBuilder command(Workspace workspace, List<String> words, boolean inputStops) {
    List<String> arguments = new ArrayList<>(words.subList(1, words.size()));
    Jvm jvm;
    switch (words.get(0)) {
      case "./workshop" -> {
        jvm = cli(workspace);
        arguments.add(0, mainClass.getName());
      }
      case "./generate-test-data.sh" -> {
        jvm = Jvm.asLaunched(workspace, ClassArchive.GENERATOR);
        arguments.add(0, "workshop.generator.GenerateTestData");
      }
      case "./kafka-exec.sh" -> {
        jvm = Jvm.asLaunched(workspace, ClassArchive.TOOLS);
        arguments.add(0, "workshop.distribution.KafkaExec");
      }
      case "curl" -> {
        // As at a terminal, where curl shows no progress meter.
        arguments.addAll(0, List.of("curl", "--silent", "--show-error"));
        return new ProcessBuilder(arguments);
      }
      case "keytool" -> {
        arguments.addFirst(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
        return new ProcessBuilder(arguments);
      }
      default -> {
        jvm = cli(workspace);
        arguments.addAll(0, List.of(FileCommands.class.getName(), words.get(0)));
      }
    }
    arguments.addAll(
        0, List.of(Long.toString(ProcessHandle.current().pid()), Boolean.toString(inputStops)));
    return jvm.alsoOnClassPath(List.of(workspace.jar("workshop-agent")))
        .running(CHILD_MAIN, arguments);
  }
}
