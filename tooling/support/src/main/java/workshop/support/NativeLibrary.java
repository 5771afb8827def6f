package workshop.support;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A library that is not Java, and so does not run wherever Java does. */
public record NativeLibrary(String name) {
  private static final String CANNOT_RUN = " cannot run on this machine. ";

  public interface Loader {
    void load() throws IOException;
  }

  /**
   * Loads the library, or else says why it cannot run and exits with status 2.
   *
   * @param room how many characters the paths of its files add to the folder's
   */
  public void load(Path folder, int room, Loader loader) throws IOException {
    try {
      Platform.requireShortPath(folder, room);
      loader.load();
    } catch (SetupException tooLong) {
      exit(tooLong);
    } catch (LinkageError notForThisMachine) {
      exit(explain(notForThisMachine));
    } catch (RuntimeException e) {
      if (!String.valueOf(e.getMessage()).contains("was not found inside JAR")) {
        throw e;
      }
      exit(explain(e));
    }
  }

  /** Throws what a program has reported in these lines, as the program is not at fault. */
  public static void raiseIfReportedIn(List<String> output) {
    for (int i = 0; i + 1 < output.size(); i++) {
      if (output.get(i).contains(CANNOT_RUN)) {
        throw new SetupException(TerminalText.printable(output.get(i)), output.get(i + 1));
      }
    }
  }

  /** The same for a library that Kafka loads by itself, such as zstd's. */
  public static void raiseIfNotLoadedIn(List<String> output) {
    if (output.stream().anyMatch(line -> line.contains(UnsatisfiedLinkError.class.getName()))) {
      throw new SetupException(
          "A native library cannot be loaded from "
              + System.getProperty("java.io.tmpdir")
              + ", so there is no verdict.",
          "Name a folder that is not mounted noexec: export JAVA_TOOL_OPTIONS=-Djava.io.tmpdir=FOLDER");
    }
  }

  private static SetupException explain(Throwable failure) {
    String system = System.getProperty("os.name");
    String processor = System.getProperty("os.arch");
    if (system.startsWith("Windows") && processor.equals("aarch64")) {
      return new SetupException(
          "It has no library for Windows on ARM.",
          "Use WSL, or point JAVA_HOME at a JDK for x64, which Windows can emulate.");
    }
    Throwable cause = failure.getCause() == null ? failure : failure.getCause();
    return new SetupException(
        "Its library does not load on %s for %s: %s"
            .formatted(system, processor, cause.getMessage()),
        "Use a 64-bit JDK on Linux, macOS or Windows, and keep the workshop on a disk from which"
            + " programs may run.");
  }

  private void exit(SetupException problem) {
    System.err.println(name + CANNOT_RUN + problem.getMessage());
    System.exit(SetupException.EXIT_STATUS);
  }
}
