package workshop.workspace.maven;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import workshop.workspace.StateFiles;
import workshop.workspace.Workspace;

/**
 * Programs that only one exercise, lab or command needs. Each has a folder in {@code
 * tooling/downloads}, whose {@code pom.xml} lists its jars or archives. Maven is asked once for
 * each version of the pom, and the files are kept in the build folder, where a bundle finds them.
 */
public record Downloads(Workspace workspace, Fetching fetching) {
  /** The folder, in the build's, that holds all that was fetched on first use. */
  public static final String FOLDER = "libraries";

  public List<String> names() {
    return Stream.ofNullable(poms().toFile().list())
        .flatMap(Stream::of)
        .filter(name -> Files.exists(poms().resolve(name).resolve("pom.xml")))
        .sorted()
        .toList();
  }

  /** Returns a folder with the jars, and with each archive unpacked. It is whole, or not there. */
  public Path folder(String name) {
    Pom pom = Pom.in(poms().resolve(name));
    String inputs = Pom.in(workspace.root()).text() + pom.parent().text() + pom.text();
    // Short, as Windows limits the length of a path.
    String version = UUID.nameUUIDFromBytes(inputs.getBytes(UTF_8)).toString().substring(0, 8);
    Path folder = workspace.build().resolve(FOLDER).resolve(name).resolve(version);
    if (Files.isDirectory(folder)) {
      return folder;
    }
    Path versions = folder.resolveSibling("");
    Path draft = workspace.withState(workspace.build().resolve("tmp")).scratchFolder();
    try {
      MavenResolution.copy(pom.folder(), workspace, draft, fetching);
      try (Stream<Path> older = Files.list(Files.createDirectories(versions))) {
        older.filter(other -> !other.equals(folder)).forEach(StateFiles::sweep);
      }
      return Files.move(draft, folder, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      if (Files.isDirectory(folder)) {
        // Another command has just fetched the same.
        return folder;
      }
      throw StateFiles.unusable(versions, e);
    } finally {
      StateFiles.sweep(draft);
    }
  }

  private Path poms() {
    return workspace.root().resolve("tooling/downloads");
  }
}
