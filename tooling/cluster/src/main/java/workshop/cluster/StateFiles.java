package workshop.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.common.utils.Utils;
import workshop.support.SetupException;

/** The small files in which clusters are remembered. A failure becomes a message for the user. */
public final class StateFiles {
  private StateFiles() {}

  /** The file's text, which is empty if there is no file. */
  public static String read(Path file) {
    try {
      return new String(Files.readAllBytes(file), UTF_8);
    } catch (NoSuchFileException e) {
      return "";
    } catch (IOException e) {
      throw unusable(file, e);
    }
  }

  /** Writes all of the text or none of it, even if this process is killed. */
  public static void write(Path file, String text) {
    try {
      Files.createDirectories(file.getParent());
      Path draft = Files.writeString(Path.of(file + ".draft"), text);
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw unusable(file, e);
    }
  }

  /** Deletes a file, or a folder with all that is in it, if it exists. */
  public static void delete(Path path) {
    try {
      Utils.delete(path.toFile());
    } catch (IOException e) {
      throw unusable(path, e);
    }
  }

  /** The folders whose owner has ended. A folder's name starts with its owner's process id. */
  static List<Path> abandonedIn(Path home) {
    File[] folders = home.toFile().listFiles();
    List<Path> abandoned = new ArrayList<>();
    for (File folder : folders == null ? new File[0] : folders) {
      String owner = folder.getName().split("-", 2)[0];
      if (owner.matches("[0-9]{1,18}") && ProcessHandle.of(Long.parseLong(owner)).isEmpty()) {
        abandoned.add(folder.toPath());
      }
    }
    return abandoned;
  }

  static SetupException unusable(Path path, IOException failure) {
    return new SetupException(
        path + " cannot be used: " + failure,
        "Check that you may write there, and that the disk is not full.");
  }
}
