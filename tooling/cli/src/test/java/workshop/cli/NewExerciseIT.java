package workshop.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;
import workshop.workspace.StateFiles;

@Tag("maintainers")
class NewExerciseIT {
  @AutoClose private final Checkout checkout = Checkout.temporary();

  @Test
  @DisabledIfSystemProperty(named = "sample", matches = "true")
  void passesEveryRuleWithTheCommandThatThePageGives() throws IOException {
    checkout.succeed("new", "40-order-totals");
    Path page = checkout.root().resolve("docs/instructors/adding-an-exercise.md");
    String command = Files.readString(page).replaceFirst("(?s).*```sh\n(mvn verify.*?)```.*", "$1");
    Path log = checkout.root().resolve("maven.log");

    Process maven =
        checkout
            .here(new ProcessBuilder("bash", "-c", command))
            .redirectOutput(log.toFile())
            .start();

    try {
      assertThat(maven.onExit()).succeedsWithin(Duration.ofMinutes(10));
    } finally {
      maven.descendants().forEach(ProcessHandle::destroyForcibly);
      maven.destroyForcibly();
    }
    String output = Files.readString(log).replaceAll("\\e\\[[\\d;]*m", "");
    assertThat(maven.exitValue()).as(output).isZero();
    for (String test : List.of("SolutionsIT", "StubsIT", "CatalogueIT", "PagesIT", "LinksTest")) {
      assertThat(output).containsPattern("Tests run: [1-9].* -- in workshop.*" + test);
    }
  }

  @Test
  void runsWithoutItsCheck() throws IOException {
    checkout.succeed("new", " 41-Import ");
    Path solution = checkout.exercise("41").solutionFolder();
    StateFiles.delete(solution.resolve("src/check"));
    checkout.succeed("cluster", "up");

    assertThat(checkout.run("run", "41").output())
        .contains("Created the topic 41-import", "step 1");
    assertThat(checkout.succeed("list")).containsPattern("41-import +to do \\(no check\\)");
    Checkout.assertRefusal(checkout.run("check", "41"), "has no check", "./workshop run 41");
  }

  @Test
  void aBrokenCheckIsNamedAndStopsNoOtherExercise() throws IOException {
    checkout.succeed("new", "40-broken");
    Path check = checkout.exercise("40").solutionFolder().resolve("src/check/java/Extra.java");
    Files.writeString(check, "class Extra { int count = missing; }");

    Checkout.Result broken = checkout.run("check", "40");

    assertThat(broken.output()).contains("Extra.java:1: cannot find symbol");
    assertThat(broken.status()).isEqualTo(2);
    assertThat(checkout.run("check", "1").output()).contains("Step 1 is next");
  }

  @Test
  void refusesABadOrTakenNameAndWritesNothing() {
    Checkout.assertRefusal(checkout.run("new", "../40-up"), "40-order-totals");
    Checkout.assertRefusal(checkout.run("new", "01-mine"), "taken by 01-basic-producer");
    assertThat(checkout.root().resolve("exercises/01-mine")).doesNotExist();
  }
}
