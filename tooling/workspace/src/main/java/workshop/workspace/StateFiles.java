package workshop.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import workshop.support.Platform;
import workshop.support.Processes;
import workshop.support.SetupException;

/** The files in which the workshop remembers things. A failure becomes a message for the user. */
public final class StateFiles {
  private static final Pattern OWNED = Pattern.compile("([0-9]{1,18})-[\\w-]{22,36}");
  private static final Wait TO_RELEASE_FILES = new Wait(Duration.ofSeconds(3));
  private static final Object LOOKING_AT_A_LOCK = new Object();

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

  /** Writes all of the text or none of it, even if this process is killed or the power fails. */
  public static void write(Path file, String text) {
    Path draft = Path.of(file + "." + ProcessHandle.current().pid() + ".draft");
    try {
      Files.createDirectories(file.getParent());
      Files.writeString(draft, text, CREATE, TRUNCATE_EXISTING, SYNC);
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      sweep(draft);
      throw unusable(file, e);
    }
  }

  /** Deletes a file, or a folder with all that is in it, if it exists. */
  public static void delete(Path path) {
    // On Windows, a killed process holds its files for a moment after its exit is reported.
    if (TO_RELEASE_FILES.until(() -> sweep(path))) {
      return;
    }
    try {
      Platform.delete(path);
    } catch (IOException e) {
      throw unusable(path, e);
    }
  }

  /**
   * Deletes what is of no more use, if it can. A process that is just ending may still write there,
   * which is no reason to fail. True if it is gone.
   */
  public static boolean sweep(Path path) {
    try {
      Platform.delete(path);
      return true;
    } catch (IOException leftForTheNextSweep) {
      return false;
    }
  }

  /** A second command waits here for the first. The lock ends with its holder, even if killed. */
  public static synchronized <T> T exclusively(Path lock, Supplier<T> change) {
    try {
      Files.createDirectories(lock.getParent());
      try (FileChannel file = FileChannel.open(lock, CREATE, WRITE)) {
        file.lock();
        return change.get();
      }
    } catch (IOException e) {
      throw unusable(lock, e);
    }
  }

  /** Makes {@link #isLockedBy} true of this process, until it ends or the result is closed. */
  static FileChannel lockAsThisProcess(Path lock) {
    try {
      FileChannel file = FileChannel.open(lock, CREATE, WRITE);
      file.lock(ProcessHandle.current().pid(), 1, false);
      return file;
    } catch (IOException e) {
      throw unusable(lock, e);
    }
  }

  /**
   * Whether that process lives, and has locked the byte whose position is its id. The lock ends
   * with the process, so a stale id can never pass for it.
   */
  public static boolean isLockedBy(long pid, Path lock) {
    // A JVM refuses two overlapping locks of its own, even shared ones.
    synchronized (LOOKING_AT_A_LOCK) {
      try (FileChannel file = FileChannel.open(lock)) {
        return file.tryLock(pid, 1, true) == null;
      } catch (NoSuchFileException e) {
        return false;
      } catch (IOException e) {
        throw unusable(lock, e);
      }
    }
  }

  /** The folders whose owner has ended. */
  public static List<Path> abandonedIn(Path home) {
    File[] folders = home.toFile().listFiles();
    return Stream.of(folders == null ? new File[0] : folders)
        .map(File::toPath)
        .filter(folder -> ownerOf(folder).filter(StateFiles::hasEnded).isPresent())
        .toList();
  }

  private static boolean hasEnded(long pid) {
    return ProcessHandle.of(pid).map(Processes::hasEnded).orElse(true);
  }

  /** A temporary folder's name is its owner's process id, a dash and a random id. */
  static Optional<Long> ownerOf(Path folder) {
    Matcher name = OWNED.matcher(String.valueOf(folder.getFileName()));
    return name.matches() ? Optional.of(Long.parseLong(name.group(1))) : Optional.empty();
  }

  public static SetupException unusable(Path path, IOException failure) {
    return Disk.ifFull(path)
        .orElseGet(() ->
            new SetupException(
                path + " cannot be used: " + failure,
                "Check that you may write there, and that the disk is not full."));
  }
}
