package workshop.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import workshop.labs.page.Page;
import workshop.labs.page.Part;
import workshop.workspace.StateFiles;

/** An instructor copies the example in docs/instructors/adding-an-incident.md. */
@Tag("maintainers")
class NewIncidentIT {
  private static final String NAME = "stopped-consumer";

  @AutoClose private final Checkout checkout = Checkout.temporary();

  @AfterEach
  void end() {
    checkout.succeed("incident", "end");
  }

  @Test
  void theExampleIsFoundStartedAndJudged() {
    Path root = checkout.root();
    Path folder = root.resolve("incidents").resolve(NAME);
    Page.read(root, root.resolve("docs/instructors/adding-an-incident.md"))
        .all(Part.SavedFile.class)
        .forEach(file -> StateFiles.write(folder.resolve(file.name()), file.text()));

    assertThat(checkout.succeed("incident", "list")).contains(NAME);
    assertThat(checkout.succeed("incident", "start", NAME))
        .containsPattern("At least \\d+ customers have paid");

    Repair none = Repair.allIn(checkout.succeed("incident", "solution")).getFirst();
    Checkout.Result check = checkout.run("incident", "check");
    assertThat(check.output()).containsPattern(none.verdictPattern());
    assertThat(check.status()).isEqualTo(1);
  }
}
