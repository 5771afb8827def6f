package workshop.cluster;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import workshop.support.Platform;
import workshop.support.Settings;
import workshop.workspace.StateFiles;
import workshop.workspace.Workspace;

/**
 * Where a file that is in use cannot be renamed, nor can its folder. Kafka does both to remove
 * records, so a local broker there gets {@code windows.env}, and never removes any.
 */
public enum WindowsFiles {
  ON_WINDOWS("on Windows", "use WSL"),
  /** Such as WSL's /mnt/c, a virtual machine's shared folder, or a network drive. */
  ON_A_MOUNTED_DRIVE(
      "on a Windows drive, such as /mnt/c,", "move the workshop into your Linux home folder");

  /** Fits after "Kafka" or "A broker". */
  public final String where;

  /** How to get a local broker that does remove records. */
  public final String remedy;

  WindowsFiles(String where, String remedy) {
    this.where = where;
    this.remedy = remedy;
  }

  /** Empty if this workspace's brokers can remove records. */
  public static Optional<WindowsFiles> under(Workspace workspace) {
    if (Platform.IS_WINDOWS
        || Settings.alone("WORKSHOP_AS_ON_WINDOWS").filter(Boolean::parseBoolean).isPresent()) {
      return Optional.of(ON_WINDOWS);
    }
    return holdsOpenFiles(workspace.state()) ? Optional.of(ON_A_MOUNTED_DRIVE) : Optional.empty();
  }

  /** Tried out, as the type's name does not tell: 9p or virtiofs may have any system behind it. */
  private static boolean holdsOpenFiles(Path home) {
    try {
      Path trial = Files.createTempDirectory(Files.createDirectories(home), "rename");
      Path folder = trial.resolve("before");
      Path renamed = trial.resolve("after");
      try (var _ = FileChannel.open(Files.createDirectory(folder).resolve("file"), CREATE, WRITE)) {
        // Some versions of WSL report success, and then do not find the folder.
        return !folder.toFile().renameTo(renamed.toFile())
            || !Files.exists(renamed.resolve("file"));
      } finally {
        StateFiles.sweep(trial);
      }
    } catch (IOException unusable) {
      // No broker can start there, and the attempt will say why.
      return false;
    }
  }
}
