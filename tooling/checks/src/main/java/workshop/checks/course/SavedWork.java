package workshop.checks.course;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import workshop.workspace.StateFiles;
import workshop.workspace.Workspace;

/**
 * The folder with progress and backups, which nothing can make again.
 *
 * <p>It is inside a folder named {@code .git}, the one name that {@code git clean} never looks
 * into, even where that folder is no repository, or not yet. It is also inside the workshop's
 * folder, so it moves with that, and a copy has its own.
 */
public final class SavedWork {
  static final String PROGRESS = "progress";
  static final String BACKUPS = "backups";

  private SavedWork() {}

  /** Returns the folder, after moving into it what an earlier version kept beside the build. */
  public static Path folderOf(Workspace workspace) {
    Path root = workspace.root();
    if (!workspace.state().normalize().equals(root.resolve(".workshop").normalize())) {
      return workspace.state();
    }
    // In a worktree .git is a file. What it points to would be shared with a copy of the worktree,
    // and pruned after a move. Any folder that holds a tracked file will do as a parent.
    Path parent = Files.isRegularFile(root.resolve(".git")) ? root.resolve(".mvn") : root;
    Path folder = parent.resolve(".git").resolve("kafka-workshop");
    for (String kind : List.of(PROGRESS, BACKUPS)) {
      Path earlier = workspace.state().resolve(kind);
      if (Files.isDirectory(earlier)) {
        StateFiles.exclusively(lock(workspace), () -> moveAll(earlier, folder.resolve(kind)));
      }
    }
    return folder;
  }

  /** Copies these files, named from the top folder. The caller holds the {@link #lock}. */
  public static Path saveBeforeUpdate(Workspace workspace, Set<String> names) {
    Path root = workspace.root();
    Path backup = Backups.newFolderIn(folderOf(workspace).resolve(BACKUPS), "update");
    return Backups.copyWhole(root, names.stream().map(root::resolve).toList(), backup);
  }

  /** Held by whatever replaces an attendee's files. */
  public static Path lock(Workspace workspace) {
    return workspace.state().resolve("reset.lock");
  }

  /** Each entry is deleted only once its copy is whole, so after a kill this can run again. */
  private static Path moveAll(Path from, Path to) {
    try {
      // Another command may have held the lock first.
      if (Files.isDirectory(from)) {
        for (Path entry : entriesOf(from)) {
          Path target = Files.createDirectories(to).resolve(entry.getFileName());
          if (from.endsWith(PROGRESS) && Files.isRegularFile(entry)) {
            keepNewer(entry, target);
          } else if (!entry.endsWith(Backups.DRAFT)) {
            keepBoth(entry, target);
          }
          StateFiles.delete(entry);
        }
        Files.delete(from);
      }
      return to;
    } catch (IOException e) {
      throw StateFiles.unusable(to, e);
    }
  }

  private static void keepNewer(Path fact, Path target) throws IOException {
    if (!Files.exists(target)
        || Files.getLastModifiedTime(fact).compareTo(Files.getLastModifiedTime(target)) > 0) {
      StateFiles.write(target, StateFiles.read(fact));
    }
  }

  private static void keepBoth(Path backup, Path wanted) throws IOException {
    List<Path> files = Backups.filesIn(backup);
    Path target = wanted;
    for (int copy = 2; Files.exists(target, NOFOLLOW_LINKS); copy++) {
      if (holdsAll(target, backup, files)) {
        return;
      }
      target = wanted.resolveSibling(wanted.getFileName() + "-" + copy);
    }
    Backups.copyWhole(backup, files, target);
  }

  private static boolean holdsAll(Path target, Path backup, List<Path> files) throws IOException {
    for (Path file : files) {
      Path copy = target.resolve(backup.relativize(file));
      boolean same =
          Files.isSymbolicLink(file)
              ? Files.isSymbolicLink(copy)
                  && Files.readSymbolicLink(copy).equals(Files.readSymbolicLink(file))
              : Files.isRegularFile(copy) && Files.mismatch(file, copy) < 0;
      if (!same) {
        return false;
      }
    }
    return true;
  }

  private static List<Path> entriesOf(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.toList();
    }
  }
}
