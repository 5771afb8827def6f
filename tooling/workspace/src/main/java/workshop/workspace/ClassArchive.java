package workshop.workspace;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import workshop.support.Platform;
import workshop.support.SetupException;

/**
 * The classes that a kind of JVM loads, parsed and verified ahead of time (AppCDS). It halves that
 * JVM's start-up. A JVM ignores an archive that is missing or stale, and is then only slower.
 *
 * <p>A module that uses one of these constants declares that artifact in its pom.
 *
 * @param name of the archive's file and of its options' file, which the launcher scripts name too
 */
public record ClassArchive(String name, String artifactId) {
  public static final ClassArchive BROKER = new ClassArchive("broker", "workshop-distribution");
  public static final ClassArchive TOOLS = new ClassArchive("tools", "workshop-distribution");
  public static final ClassArchive PROGRAM = new ClassArchive("program", "workshop-agent");
  public static final ClassArchive GENERATOR = new ClassArchive("generator", "workshop-generator");

  /**
   * Ours extend the JDK's own archive. Some JDKs have none, and refuse to start if asked for one.
   */
  private static final boolean JDK_HAS_ITS_OWN =
      System.getProperty("java.vm.info").contains("sharing");

  Path file(Workspace workspace) {
    return workspace.build().resolve(name + ".jsa");
  }

  /**
   * Makes the archive, unless it was made from these very jars by this JDK.
   *
   * @param rehearsal does typical work in the JVM that it is given, and waits for that to exit
   */
  public void refresh(Workspace workspace, Consumer<Jvm> rehearsal) {
    if (isFresh(workspace)) {
      return;
    }
    Path archive = file(workspace);
    Path draft = Path.of(archive + ".draft");
    try (FileChannel lock = FileChannel.open(Path.of(archive + ".lock"), CREATE, WRITE)) {
      lock.lock();
      if (isFresh(workspace)) {
        return;
      }
      // Read first, as another command may build new jars meanwhile.
      String inputs = inputs(workspace);
      delete(draft);
      rehearsal.accept(
          new Jvm(workspace, artifactId).quickStart().options("-XX:ArchiveClassesAtExit=" + draft));
      if (!Files.exists(draft)) {
        throw new SetupException(
            "The JVM did not write " + draft + ".",
            "Check that the disk has room, and that JAVA_TOOL_OPTIONS names no agent.");
      }
      delete(archive);
      Files.move(draft, archive);
      Files.writeString(madeFrom(workspace), inputs);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void delete(Path archive) throws IOException {
    // The JVM makes an archive read-only, and Windows will not delete such a file.
    var _ = archive.toFile().setWritable(true);
    Files.deleteIfExists(archive);
  }

  public boolean isFresh(Workspace workspace) {
    try {
      return !canBeMadeIn(workspace)
          || StateFiles.read(madeFrom(workspace)).equals(inputs(workspace));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * On Windows, a JVM that makes an archive cannot match a class to a jar whose path is not ASCII.
   * It opens every jar for each class, which takes minutes, and then leaves them all out.
   */
  private static boolean canBeMadeIn(Workspace workspace) {
    return JDK_HAS_ITS_OWN
        && (!Platform.IS_WINDOWS || workspace.build().toString().matches("\\p{ASCII}*"));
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
