package workshop.launcher;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * Moves into place what {@code ./workshop update} has prepared. It can run again after a kill, and
 * {@link Build} runs it before anything else, as half an update would not compile. So it too runs
 * from source, and uses nothing but the JDK. In {@code .workshop/update}:
 *
 * <ul>
 *   <li>{@code put/} has the new files, and {@code before/} what they replace;
 *   <li>{@code delete/} has a copy of each file that is to go;
 *   <li>{@code build/} has a bundle's jars;
 *   <li>{@code report.txt} is printed once the course's files are in place.
 * </ul>
 */
public final class PendingUpdate {
  private final Path root;
  private final Path pending;

  PendingUpdate(Path root) {
    this.root = root;
    this.pending = root.resolve(".workshop").resolve("update");
  }

  /**
   * The argument is the workshop's folder. The jars are left to the next build, as Windows cannot
   * replace those that the calling command runs on.
   */
  public static void main(String[] args) {
    Locale.setDefault(Locale.US);
    Path root = Path.of(args[0]);
    try (FileChannel lock = FileChannel.open(root.resolve(".workshop/build/lock"), CREATE, WRITE)) {
      lock.lock();
      new PendingUpdate(root).placeCourse(System.out);
    } catch (IOException e) {
      exitAfter(e);
    }
  }

  /** The caller holds the build's lock. */
  void finish() {
    try {
      if (Files.exists(pending.resolve("report.txt"))) {
        System.err.println("Finishing an update that was interrupted.");
        placeCourse(System.err);
        System.err.println("In a clone, run ./workshop update once more, so that git knows of it.");
      }
      for (Path name : filesIn("build")) {
        move(pending.resolve("build").resolve(name), pending.resolveSibling("build").resolve(name));
      }
      Build.delete(pending);
    } catch (IOException e) {
      exitAfter(e);
    }
  }

  private void placeCourse(PrintStream out) throws IOException {
    for (Path name : filesIn("delete")) {
      if (isStillAsIn("delete", name, out) && Files.deleteIfExists(root.resolve(name))) {
        // This stops at the first folder that is not empty.
        for (File folder = root.resolve(name).toFile().getParentFile(); folder.delete(); ) {
          folder = folder.getParentFile();
        }
      }
      Files.delete(pending.resolve("delete").resolve(name));
    }
    for (Path name : filesIn("put")) {
      if (isStillAsIn("before", name, out)) {
        move(pending.resolve("put").resolve(name), root.resolve(name));
      }
    }
    Path report = pending.resolve("report.txt");
    if (Files.exists(report)) {
      out.print(Files.readString(report));
      Files.delete(report);
    }
  }

  /** Hours may have passed since a kill, with the attendee's editor open. */
  private boolean isStillAsIn(String folder, Path name, PrintStream out) throws IOException {
    Path file = root.resolve(name);
    Path expected = pending.resolve(folder).resolve(name);
    if (!Files.isRegularFile(file)
        || (Files.exists(expected) && Files.mismatch(file, expected) < 0)) {
      return true;
    }
    out.println("You edited this during the update, so it stays as you wrote it: " + name);
    return false;
  }

  private static void move(Path from, Path to) throws IOException {
    Files.createDirectories(to.getParent());
    Files.move(from, to, ATOMIC_MOVE);
  }

  private List<Path> filesIn(String folder) throws IOException {
    Path top = pending.resolve(folder);
    if (!Files.isDirectory(top)) {
      return List.of();
    }
    try (Stream<Path> all = Files.walk(top)) {
      return all.filter(Files::isRegularFile).map(top::relativize).sorted().toList();
    }
  }

  private static void exitAfter(IOException failure) {
    System.err.println(
        "The update cannot replace a file, and nothing is lost: " + failure.getMessage());
    System.err.println(
        "Move away what is in its place, or stop what uses it (on Windows: ./workshop cluster down)."
            + " Then any ./workshop command finishes the update.");
    System.exit(2);
  }
}
