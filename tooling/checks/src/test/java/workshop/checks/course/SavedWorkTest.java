package workshop.checks.course;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import workshop.workspace.StateFiles;
import workshop.workspace.Workspace;

class SavedWorkTest {
  private static final String BACKUP = "backups/01-any-2026-01-01-120000";

  /** As the first release left it in .workshop. */
  private static final Map<String, String> RELEASED =
      Map.of(
          "progress/current",
          "02-any\n",
          "progress/01-any.passed",
          "digest\n",
          BACKUP + "/pom.xml",
          "<project/>",
          BACKUP + "/src/main/java/Mine.java",
          "class Mine {}",
          "backups/notes.txt",
          "put here by hand");

  @TempDir Path temporary;
  private Path root;
  private Path state;

  @BeforeEach
  void unpack() {
    root = temporary.resolve("outer/workshop");
    state = root.resolve(".workshop");
    StateFiles.write(root.resolve(".gitignore"), ".workshop/\n");
    StateFiles.write(root.resolve(".mvn/jvm.config"), "");
  }

  @Tag("maintainers")
  @ParameterizedTest
  @ValueSource(strings = {"clone", "worktree", "zip, then git init", "in another repository"})
  void itSurvivesGitCleanAndAMoveAndIsNotSharedWithACopy(String kind) throws Exception {
    if (kind.equals("clone") || kind.equals("worktree")) {
      commitAll(root);
    }
    if (kind.equals("worktree")) {
      run(root, "git", "worktree", "add", "../tree");
      root = root.resolveSibling("tree");
    }
    write(root.resolve(".workshop"), RELEASED);
    folderOf(root);
    if (kind.contains(" ")) {
      commitAll(kind.startsWith("zip") ? root : temporary.resolve("outer"));
    }

    run(root, "git", "clean", "-xffd");
    assertThat(root.resolve(".workshop")).doesNotExist();
    assertThat(run(root, "git", "status", "--porcelain", "--ignored")).isEmpty();

    Path moved = Files.move(root, root.resolveSibling("moved"));
    assertThat(contentOf(folderOf(moved))).isEqualTo(RELEASED);

    run(temporary, "cp", "-R", moved.toString(), "copy");
    StateFiles.write(folderOf(temporary.resolve("copy")).resolve("progress/current"), "09-any");
    assertThat(contentOf(folderOf(moved))).isEqualTo(RELEASED);
  }

  @Test
  void theReleasedLayoutIsMovedWholeAndTheClusterStays() throws IOException {
    write(state, RELEASED);
    write(state, Map.of("cluster/current", "1 9092"));

    assertThat(contentOf(folderOf(root))).isEqualTo(RELEASED);

    assertThat(state.toFile().list()).containsOnly("cluster", "reset.lock");
  }

  @Test
  void aMoveThatWasKilledAsItCopiedOrDeletedIsFinished() throws IOException {
    Path folder = folderOf(root);
    write(state, RELEASED);
    write(folder, Map.of("progress/current", "02-any\n", "backups/unfinished/pom.xml", "<pro"));
    assertThat(contentOf(folderOf(root))).isEqualTo(RELEASED);

    write(state, Map.of(BACKUP + "/pom.xml", "<project/>"));
    assertThat(contentOf(folderOf(root))).isEqualTo(RELEASED);
    assertThat(state.resolve("backups")).doesNotExist();
  }

  @Test
  void whereBothPlacesHoldSomethingTheNewerFactAndEveryBackupAreKept() throws IOException {
    Path folder = folderOf(root);
    write(state, RELEASED);
    write(folder, Map.of("progress/current", "05-any\n", "progress/01-any.passed", "stale\n"));
    write(folder, Map.of(BACKUP + "/pom.xml", "another"));
    Files.setLastModifiedTime(state.resolve("progress/current"), FileTime.fromMillis(1000));
    Files.setLastModifiedTime(folder.resolve("progress/01-any.passed"), FileTime.fromMillis(1000));

    assertThat(contentOf(folderOf(root)))
        .containsEntry("progress/current", "05-any\n")
        .containsEntry("progress/01-any.passed", "digest\n")
        .containsEntry(BACKUP + "/pom.xml", "another")
        .containsEntry(BACKUP + "-2/pom.xml", "<project/>")
        .containsEntry(BACKUP + "-2/src/main/java/Mine.java", "class Mine {}");
  }

  @Test
  void aStateFolderThatTheUserChoseHoldsItAllAndNothingIsMoved() throws IOException {
    write(state, RELEASED);
    Path chosen = temporary.resolve("chosen");

    assertThat(SavedWork.folderOf(new Workspace(root, chosen, root))).isEqualTo(chosen);

    assertThat(contentOf(state)).isEqualTo(RELEASED);
    assertThat(root.resolve(".git")).doesNotExist();
  }

  private static Path folderOf(Path root) {
    return SavedWork.folderOf(new Workspace(root, root.resolve(".workshop"), root));
  }

  private static void write(Path folder, Map<String, String> files) {
    files.forEach((name, text) -> StateFiles.write(folder.resolve(name), text));
  }

  private static Map<String, String> contentOf(Path folder) throws IOException {
    Map<String, String> files = new TreeMap<>();
    for (Path file : Backups.filesIn(folder)) {
      files.put(folder.relativize(file).toString().replace('\\', '/'), Files.readString(file));
    }
    return files;
  }

  private void commitAll(Path folder) throws Exception {
    run(folder, "git", "init");
    run(folder, "git", "add", ".");
    run(folder, "git", "-c", "user.name=Ada", "-c", "user.email=ada@example.org", "commit", "-mA");
  }

  private String run(Path folder, String... words) throws Exception {
    Path output = temporary.resolve("output");
    ProcessBuilder command = new ProcessBuilder(words).directory(folder.toFile());
    // Neither the user's settings, nor the repository of a hook that runs this test.
    command.environment().keySet().retainAll(List.of("PATH"));
    Process process = command.redirectErrorStream(true).redirectOutput(output.toFile()).start();
    int status = process.waitFor();
    assertThat(status).as(Files.readString(output)).isZero();
    return Files.readString(output);
  }
}
