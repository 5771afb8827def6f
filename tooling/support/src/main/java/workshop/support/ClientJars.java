package workshop.support;

import java.io.File;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * Further jars for the clients of the attendee's cluster, such as a managed service's login module.
 * The launchers append the variable to the class path as it is, so it is written like one.
 */
public final class ClientJars {
  public static final String VARIABLE = "WORKSHOP_CLIENT_JARS";

  private ClientJars() {}

  /** As absolute paths. Throws a {@link SetupException} for an entry that names no jar. */
  public static List<Path> ofThisProcess() {
    return in(Settings.alone(VARIABLE).orElse(""));
  }

  static List<Path> in(String classPath) {
    return Arrays.stream(classPath.split(File.pathSeparator))
        .filter(entry -> !entry.isEmpty())
        .flatMap(ClientJars::named)
        .toList();
  }

  private static Stream<Path> named(String entry) {
    File file = new File(entry).getAbsoluteFile();
    File[] jars =
        file.getName().equals("*")
            ? new File(file.getParent()).listFiles((_, name) -> name.matches(".*\\.(jar|JAR)"))
            : Stream.of(file).filter(File::isFile).toArray(File[]::new);
    if (jars == null || jars.length == 0) {
      throw new SetupException(
          VARIABLE + " names " + TerminalText.printable(entry) + ", which is no jar.",
          "Set it to jars or FOLDER/*, with " + File.pathSeparator + " between them, or unset it.");
    }
    return Arrays.stream(jars).sorted().map(File::toPath);
  }
}
