package workshop.support;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.kafka.common.utils.Utils;

/** Where one user's system differs from another's. */
public final class Platform {
  public static final boolean IS_WINDOWS = File.separatorChar != '/';

  private static final int LONGEST_WINDOWS_PATH = 259;

  private Platform() {}

  /**
   * Call this first in a main method. Kafka names its files with the locale's digits, and in
   * Turkish turns "classic" into a name that it does not know. An option of the JVM would not do:
   * _JAVA_OPTIONS overrides it, and so does user.language.format.
   */
  public static void ignoreUsersLocale() {
    Locale.setDefault(Locale.US);
  }

  /**
   * Java itself copes with long paths on Windows. A working folder and a native library do not.
   *
   * @param room how many characters are added to the folder's path
   */
  public static void requireShortPath(Path folder, int room) {
    int excess = folder.toAbsolutePath().toString().length() + room - LONGEST_WINDOWS_PATH;
    if (IS_WINDOWS && excess > 0) {
      throw new SetupException(
          "Windows allows %d characters in a path, and those under %s need %d more."
              .formatted(LONGEST_WINDOWS_PATH, folder, excess),
          "Move the workshop to a folder with a shorter path, such as C:\\kafka-workshop.");
    }
  }

  /** Deletes a file, or a folder with all that is in it, if it exists. */
  public static void delete(Path path) throws IOException {
    // Kafka makes its metadata snapshots read-only, and Windows will not delete such a file.
    if (IS_WINDOWS && Files.exists(path)) {
      try (Stream<Path> files = Files.walk(path)) {
        files
            .filter(file -> Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS))
            .forEach(file -> file.toFile().setWritable(true));
      } catch (UncheckedIOException e) {
        throw e.getCause();
      }
    }
    Utils.delete(path.toFile());
  }
}
