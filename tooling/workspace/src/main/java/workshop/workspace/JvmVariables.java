package workshop.workspace;

import java.util.List;
import java.util.stream.Collectors;

/** The environment variables whose options reach every JVM. They may hold a password. */
public final class JvmVariables {
  private static final List<String> NAMES =
      List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");

  private JvmVariables() {}

  /** Whether a JVM printed this line to repeat one of them. It is not the program's output. */
  public static boolean isNotice(String line) {
    String text = line.startsWith("NOTE: ") ? line.substring("NOTE: ".length()) : line;
    return text.startsWith("Picked up ")
        && NAMES.stream().anyMatch(name -> text.startsWith(name + ":", "Picked up ".length()));
  }

  /** The next step after a JVM has failed to start. It names these first, if any is set. */
  public static String suspectedBefore(String usualStep) {
    String set =
        NAMES.stream()
            .filter(name -> !System.getenv().getOrDefault(name, "").isBlank())
            .collect(Collectors.joining(" and "));
    return set.isEmpty()
        ? usualStep
        : "Every JVM gets the options in " + set + ", so try without them. If not: " + usualStep;
  }

  /** The heap options that the launcher took out of them, for the attendee's own program. */
  public static String[] programHeap() {
    String options = System.getenv().getOrDefault("WORKSHOP_PROGRAM_HEAP", "").strip();
    return options.isEmpty() ? new String[0] : options.split("\\s+");
  }
}
