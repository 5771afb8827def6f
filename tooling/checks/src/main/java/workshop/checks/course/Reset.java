package workshop.checks.course;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import workshop.cluster.StateFiles;
import workshop.cluster.Workspace;
import workshop.support.SetupException;

/** Puts an exercise's stub back. It is derived from the solution, so no git history is needed. */
public final class Reset {
  private static final List<String> REPLACED = List.of("src/main", "pom.xml");
  private static final DateTimeFormatter STAMP = DateTimeFormatter.ofPattern("uuuu-MM-dd-HHmmss");

  private Reset() {}

  /** Returns where the attendee's version was saved first, unless it was the untouched stub. */
  public static Optional<Path> of(Exercise exercise, Workspace workspace) {
    try {
      Sources stub = Stub.of(exercise);
      String pom = Stub.pom(exercise);
      Optional<Path> backup = Optional.empty();
      if (!isExactly(exercise, stub, pom)) {
        backup = Optional.of(backUp(exercise, workspace));
        StateFiles.delete(exercise.folder().resolve("src/main"));
        stub.writeTo(exercise.folder());
        Files.writeString(exercise.folder().resolve("pom.xml"), pom);
      }
      new Progress(workspace.state()).forget(exercise);
      return backup;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static boolean isExactly(Exercise exercise, Sources stub, String pom) throws IOException {
    Path pomFile = exercise.folder().resolve("pom.xml");
    try {
      return exercise.attempt().equals(stub)
          && Files.exists(pomFile)
          && Sources.textOf(pomFile).equals(pom);
    } catch (SetupException unreadable) {
      return false;
    }
  }

  /** Byte for byte, with any file that is no part of the program. */
  private static Path backUp(Exercise exercise, Workspace workspace) throws IOException {
    Path backups = Files.createDirectories(workspace.state().resolve("backups"));
    String name = exercise.name() + "-" + STAMP.format(LocalDateTime.now(ZoneId.systemDefault()));
    Path backup = backups.resolve(name);
    for (int copy = 2; Files.exists(backup); copy++) {
      backup = backups.resolve(name + "-" + copy);
    }
    Files.createDirectory(backup);
    for (Path top :
        REPLACED.stream().map(exercise.folder()::resolve).filter(Files::exists).toList()) {
      try (Stream<Path> files = Files.walk(top)) {
        for (Path file : files.toList()) {
          Path copy = backup.resolve(exercise.folder().relativize(file));
          Files.createDirectories(copy.getParent());
          Files.copy(file, copy, LinkOption.NOFOLLOW_LINKS);
        }
      }
    }
    return backup;
  }
}
