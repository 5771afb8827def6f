package workshop.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import workshop.incidents.IncidentFolder;
import workshop.workspace.Workspace;

/** Plays each section of each incident's {@code repairs.md} in a shell, and asserts the verdict. */
@Tag("maintainers")
class IncidentsIT {
  @TestFactory
  List<DynamicTest> eachRepairIsJudgedByItsOutcome() {
    Pattern wanted = Pattern.compile(System.getProperty("incidents", ""));
    List<DynamicTest> tests = new ArrayList<>();
    for (IncidentFolder incident : IncidentFolder.allIn(Workspace.current().root())) {
      for (List<String> titles : playsOf(incident)) {
        String name = incident + ": " + titles.getLast();
        if (wanted.matcher(name).find()) {
          tests.add(DynamicTest.dynamicTest(name, () -> play(incident, titles)));
        }
      }
    }
    assertThat(tests).as("plays that match -Dincidents").isNotEmpty();
    return tests;
  }

  /** A repair that changes nothing shares its start with the next one. */
  private static List<List<String>> playsOf(IncidentFolder incident) {
    List<List<String>> plays = new ArrayList<>();
    List<String> titles = new ArrayList<>();
    for (Repair repair : Repair.allIn(incident.text("repairs.md"))) {
      titles.add(repair.title());
      if (!repair.changesNothing()) {
        plays.add(List.copyOf(titles));
        titles.clear();
      }
    }
    assertThat(titles).as("%s must end with a right or a harmful repair", incident).isEmpty();
    return Boolean.getBoolean("sample") ? plays.subList(0, 1) : plays;
  }

  private static void play(IncidentFolder incident, List<String> titles) {
    try (IncidentPlay play = new IncidentPlay(incident)) {
      play.assertVerdicts(titles);
    } catch (IOException | RuntimeException | AssertionError e) {
      throw new AssertionError(incident + " " + titles + ": " + e.getMessage(), e);
    }
  }
}
