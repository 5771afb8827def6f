package workshop.checks.course;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import workshop.support.SetupException;
import workshop.workspace.Disk;
import workshop.workspace.StateFiles;
import workshop.workspace.Workspace;

/** Puts an exercise's stub back. It is derived from the solution, so no git history is needed. */
public final class Reset {
  private Reset() {}

  /** Returns where the attendee's version was saved first, unless it was the untouched stub. */
  public static Optional<Path> of(Exercise exercise, Workspace workspace) {
    Path savedWork = SavedWork.folderOf(workspace);
    Backups backups = new Backups(savedWork, exercise);
    return StateFiles.exclusively(
        SavedWork.lock(workspace),
        () -> {
          try {
            Optional<Path> backup = putStubBack(exercise, backups);
            new Progress(savedWork).forget(exercise);
            return backup;
          } catch (IOException e) {
            throw StateFiles.unusable(exercise.folder(), e);
          }
        });
  }

  private static Optional<Path> putStubBack(Exercise exercise, Backups backups) throws IOException {
    Sources stub = Stub.of(exercise);
    if (isExactly(exercise, stub)) {
      return Optional.empty();
    }
    Path backup = backups.saveBefore(stub);
    Disk.requireRoom(exercise.folder());
    // In one step: half a pom would stop Maven for every exercise.
    StateFiles.write(exercise.folder().resolve("pom.xml"), stub.pom());
    exercise.sourceFolders().forEach(name -> StateFiles.delete(exercise.folder().resolve(name)));
    stub.writeTo(exercise.folder());
    return Optional.of(backup);
  }

  private static boolean isExactly(Exercise exercise, Sources stub) {
    try {
      return exercise.attempt().equals(stub);
    } catch (SetupException unreadable) {
      return false;
    }
  }
}
