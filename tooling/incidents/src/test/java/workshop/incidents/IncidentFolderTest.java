package workshop.incidents;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import workshop.workspace.Workspace;

class IncidentFolderTest {
  static List<IncidentFolder> incidents() {
    return IncidentFolder.allIn(Workspace.current().root());
  }

  @ParameterizedTest
  @MethodSource("incidents")
  void hasAllOfItsParts(IncidentFolder incident) {
    assertThat(incident.title() + incident.page())
        .doesNotContainIgnoringCase(incident.name(), incident.name().replace('-', ' '), "<!--");
    assertThat(incident.hints()).hasSize(3).noneMatch(String::isBlank);
    assertThat(incident.postmortem())
        .contains("**Cause:**", "**Evidence:**", "**Prevention:**", "**Alert:**");
    assertThat(incident.text("repairs.md"))
        .contains("## No repair", "## Right: ")
        .containsAnyOf("## Harmful: ", "## Useless: ");
  }

  @Test
  void oneSymptomHasSeveralCauses() {
    assertThat(incidents().stream().collect(groupingBy(IncidentFolder::title, counting())).values())
        .anyMatch(causes -> causes >= 4);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"full-disk", " Full-Disk ", "full disk", "FULL_DISK", "incidents/full-disk/"})
  void isFoundAndReadHoweverItWasTypedAndSaved(String typed, @TempDir Path root)
      throws IOException {
    Path folder = Files.createDirectories(root.resolve("incidents/full-disk"));
    Files.createDirectories(root.resolve("incidents/target"));
    Files.writeString(folder.resolve("page.md"), "\uFEFF\r\n# It is slow \r\n\r\nAt ${time}.\r\n");

    IncidentFolder incident = IncidentFolder.find(root, typed);

    assertThat(IncidentFolder.allIn(root)).containsExactly(incident);
    assertThat(incident.title()).isEqualTo("It is slow");
    assertThat(IncidentFolder.withFacts(incident.page(), Map.of("time", "$1\\")))
        .isEqualTo("At $1\\.");
  }
}
