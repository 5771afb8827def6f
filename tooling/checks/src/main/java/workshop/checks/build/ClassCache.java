package workshop.checks.build;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.UUID;
import workshop.checks.course.Sources;
import workshop.support.SetupException;
import workshop.workspace.Disk;
import workshop.workspace.StateFiles;
import workshop.workspace.Workspace;

/** The classes of checks and solutions. Each version is compiled once, when it is first needed. */
public final class ClassCache {
  private ClassCache() {}

  /** Returns the folder of the classes. It is there whole, or not at all. */
  public static Path of(Workspace workspace, Sources sources, List<Path> classPath) {
    StringBuilder inputs = new StringBuilder(sources.digest());
    classPath.forEach(entry -> inputs.append(entry).append(entry.toFile().lastModified()));
    Path home = workspace.build().resolve("classes");
    Path classes =
        home.resolve(UUID.nameUUIDFromBytes(inputs.toString().getBytes(UTF_8)).toString());
    if (Files.isDirectory(classes)) {
      return classes;
    }
    Path draft = workspace.withState(home).scratchFolder();
    try (ExerciseCompiler compiler = new ExerciseCompiler(draft)) {
      List<String> errors = compiler.compile(sources, classPath, List.of());
      if (!errors.isEmpty()) {
        Disk.requireRoom(home);
        throw new SetupException(
            sources.module() + " does not compile:\n" + String.join("\n", errors),
            "Fix it, or restore that folder.");
      }
      return Files.move(draft, classes, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      if (Files.isDirectory(classes)) {
        // Another command has just compiled the same.
        return classes;
      }
      throw StateFiles.unusable(home, e);
    } finally {
      StateFiles.sweep(draft);
    }
  }
}
