package workshop.workspace;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Locale;
import java.util.function.Consumer;

/**
 * The classes that a kind of JVM loads, parsed and verified ahead of time (AppCDS). It halves that
 * JVM's start-up. A JVM ignores an archive that is missing or stale, and is then only slower.
 */
public enum ClassArchive {
  BROKER("workshop-distribution"),
  TOOLS("workshop-distribution"),
  PROGRAM("workshop-agent"),
  GENERATOR("workshop-generator"),
  CLI("workshop-cli");

  /**
   * Ours extend the JDK's own archive. Some JDKs have none, and refuse to start if asked for one.
   */
  private static final boolean JDK_HAS_ITS_OWN =
      System.getProperty("java.vm.info").contains("sharing");

  final String artifactId;

  ClassArchive(String artifactId) {
    this.artifactId = artifactId;
  }

  /** The launcher scripts name these files too. */
  String fileName() {
    return name().toLowerCase(Locale.ROOT);
  }

  Path file(Workspace workspace) {
    return workspace.build().resolve(fileName() + ".jsa");
  }

  /**
   * Makes the archive, unless it was made from these very jars by this JDK.
   *
   * @param rehearsal does typical work in the JVM that it is given, and waits for that to exit
   */
  public void refresh(Workspace workspace, Consumer<Jvm> rehearsal) {
    Path archive = file(workspace);
    Path draft = Path.of(archive + "." + ProcessHandle.current().pid());
    try {
      if (isFresh(workspace)) {
        return;
      }
      rehearsal.accept(
          new Jvm(workspace, artifactId).quickStart().options("-XX:ArchiveClassesAtExit=" + draft));
      if (Files.exists(draft)) {
        // The JVM makes an archive read-only, and Windows will not replace such a file.
        var unused = archive.toFile().setWritable(true);
        Files.move(draft, archive, StandardCopyOption.REPLACE_EXISTING);
        Files.writeString(madeFrom(workspace), inputs(workspace));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public boolean isFresh(Workspace workspace) {
    try {
      return !JDK_HAS_ITS_OWN || StateFiles.read(madeFrom(workspace)).equals(inputs(workspace));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Path madeFrom(Workspace workspace) {
    return Path.of(file(workspace) + ".inputs");
  }

  private String inputs(Workspace workspace) throws IOException {
    Path jar = workspace.jar(artifactId);
    StringBuilder inputs = new StringBuilder();
    inputs.append(System.getProperty("java.home")).append(Runtime.version());
    inputs.append(jar).append(Files.getLastModifiedTime(jar));
    for (Path library : workspace.libraries(artifactId)) {
      inputs.append(Files.getLastModifiedTime(library));
    }
    return inputs.toString();
  }
}
