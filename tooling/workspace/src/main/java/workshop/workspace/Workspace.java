package workshop.workspace;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import org.apache.kafka.common.Uuid;
import workshop.support.Settings;
import workshop.support.SetupException;

/**
 * A checkout of the workshop.
 *
 * @param root the folder that holds the launchers
 * @param state where cluster data and temporary files are kept, and progress and backups too unless
 *     it is {@code .workshop}
 * @param build where Maven gathered the jars, and the class archives are kept
 */
public record Workspace(Path root, Path state, Path build) {
  private static final String SCRATCH = "scratch";

  /** The checkout that a launcher or Maven named, or else the one around the working folder. */
  public static Workspace current() {
    Path start = Path.of(System.getProperty("workshop.root", "")).toAbsolutePath().normalize();
    for (Path root = start; root != null; root = root.getParent()) {
      if (Files.isDirectory(root.resolve("proposed-solutions"))) {
        Workspace usual = at(root);
        String build = System.getProperty("workshop.build");
        return build == null ? usual : new Workspace(root, usual.state(), Path.of(build));
      }
    }
    throw new SetupException(start + " is not in the workshop's folder.", "Use ./workshop there.");
  }

  public static Workspace at(Path root) {
    Path home = root.resolve(".workshop");
    Path state = Settings.alone("WORKSHOP_STATE").map(Path::of).orElse(home).toAbsolutePath();
    return new Workspace(root, state, home.resolve("build"));
  }

  /** The same code with other state, so that a test or benchmark leaves the attendee's alone. */
  public Workspace withState(Path otherState) {
    return new Workspace(root, otherState, build);
  }

  /**
   * Names a folder for this process's temporary files. The caller deletes it; if the caller is
   * killed first, the next call does. A cluster that keeps its state there ends with this process.
   */
  public Path scratchFolder() {
    Path home = scratchHome();
    StateFiles.abandonedIn(home).forEach(StateFiles::sweep);
    Disk.requireRoom(home);
    // Kafka's ids are shorter than Java's, and Windows limits the length of a path.
    return home.resolve(ProcessHandle.current().pid() + "-" + Uuid.randomUuid());
  }

  Path scratchHome() {
    return state.resolve(SCRATCH);
  }

  /** The id of the process whose {@link #scratchFolder} holds this state, if it is in one. */
  public Optional<Long> owner() {
    for (Path folder = state; folder.getParent() != null; folder = folder.getParent()) {
      if (folder.getParent().endsWith(SCRATCH) && StateFiles.ownerOf(folder).isPresent()) {
        return StateFiles.ownerOf(folder);
      }
    }
    return Optional.empty();
  }

  /** The jar of one of this project's modules. */
  public Path jar(String artifactId) {
    Path jar = build.resolve("lib").resolve(artifactId + "-1.jar");
    if (!Files.exists(jar)) {
      throw new SetupException(artifactId + " is not built.", "Build it with: ./workshop list");
    }
    return jar;
  }

  /** The jars that a runnable module needs besides its own. */
  public List<Path> libraries(String artifactId) {
    Path jar = jar(artifactId);
    try (JarFile file = new JarFile(jar.toFile())) {
      String names = file.getManifest().getMainAttributes().getValue(Attributes.Name.CLASS_PATH);
      return Arrays.stream(names.split(" ")).map(jar::resolveSibling).toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
