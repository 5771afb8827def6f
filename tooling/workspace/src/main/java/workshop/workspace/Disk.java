package workshop.workspace;

import java.io.File;
import java.nio.file.Path;
import java.util.Optional;
import workshop.support.SetupException;

/**
 * Tells a full disk by its free space. The failure itself rarely does: a broker cannot log it, and
 * the compiler reports it as an error in the source.
 */
public final class Disk {
  /** More than a failed program is likely to have given back as it ended. */
  private static final int LEAST_MEGABYTES = 16;

  private Disk() {}

  /** Throws if the disk that holds the path, which need not exist yet, is nearly full. */
  public static void requireRoom(Path path) {
    Optional<SetupException> full = ifFull(path);
    if (full.isPresent()) {
      throw full.get();
    }
  }

  public static Optional<SetupException> ifFull(Path path) {
    File place = path.toAbsolutePath().toFile();
    while (!place.isDirectory() && place.getParentFile() != null) {
      place = place.getParentFile();
    }
    // Some shared folders give no sizes at all.
    if (place.getTotalSpace() == 0 || place.getUsableSpace() >= LEAST_MEGABYTES << 20) {
      return Optional.empty();
    }
    return Optional.of(
        new SetupException(
            "The disk is full: under %d MB are free in %s.".formatted(LEAST_MEGABYTES, place),
            "Free some space on it, and try again. Your edits, progress and topics are kept."));
  }
}
