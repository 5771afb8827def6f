package workshop.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ActiveIncidentTest {
  @TempDir Path state;

  @Test
  void afterARebootNoneIsOnThoughAnotherProcessHasItsId() throws IOException {
    Workspace workspace = new Workspace(state, state, state);
    ActiveIncident incident =
        new ActiveIncident(
            ProcessHandle.current().pid(),
            12_340,
            "1 secret",
            workspace.withState(workspace.scratchFolder()));

    incident.announce(workspace).close();

    assertThat(ActiveIncident.in(workspace)).isEmpty();
    assertThat(ActiveIncident.lastNoted(workspace)).contains(incident);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "\0\0\0",
        "12\n",
        "12\n12340\n1 secret\n..",
        "12\n12340\n1 secret\n../cluster"
      })
  void aDamagedNoteNamesNoFolderToDelete(String note) {
    Workspace workspace = new Workspace(state, state, state);
    StateFiles.write(ActiveIncident.folder(workspace).resolve(".note"), note);

    assertThat(ActiveIncident.lastNoted(workspace)).isEmpty();
  }
}
