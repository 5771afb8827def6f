package workshop.labs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import workshop.support.Platform;

/** {@code ls} and {@code cat}, which Windows has no programs for. */
public final class FileCommands {
  private FileCommands() {}

  /** Arguments: the command's name, and a path. */
  public static void main(String[] args) {
    Platform.ignoreUsersLocale();
    Path path = Path.of(args.length > 1 ? args[1] : ".");
    try {
      if (args[0].equals("cat")) {
        Files.copy(path, System.out);
        System.out.flush();
        return;
      }
      try (Stream<Path> files = Files.list(path)) {
        files
            .map(file -> file.getFileName().toString())
            .filter(name -> !name.startsWith("."))
            .sorted()
            .forEach(System.out::println);
      }
    } catch (IOException e) {
      System.err.println(args[0] + ": " + path + " cannot be read");
      System.exit(1);
    }
  }
}
