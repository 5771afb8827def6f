package workshop.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import workshop.checks.catalogue.Entry;
import workshop.checks.course.Stub;
import workshop.workspace.Workspace;

/** The guided mode in a real terminal. With -Dpictures, this also makes the README's picture. */
@Tag("maintainers")
class GuidedModeIT {
  @AutoClose private final Checkout checkout = Checkout.temporary();

  @Test
  void fromTheFirstStubToTheNextExercise() throws IOException {
    try (PseudoTerminal terminal = new PseudoTerminal(checkout, 24)) {
      terminal.press(
          "before=$(stty -g); workshop; [ $(stty -g) = $before ] && echo restored $?", "Enter");
      terminal.awaitText(
          "01: Basic producer", "Step 1 is next", "BasicProducer.java", "0 of ", "q quit");

      terminal.press("h");
      terminal.awaitText("Hint 1 of 3");
      terminal.press("s");
      terminal.awaitText("--- yours/BasicProducer.java", "q close");
      terminal.press("q");

      saveByRename("class {");
      terminal.awaitText("It does not compile", "^");

      saveByRename(catalogued("never closes"));
      terminal.awaitText("2 records sent, 1 reached the topic");
      if (System.getProperty("pictures") != null) {
        Path picture = Workspace.current().root().resolve("docs/pictures/guided-mode.svg");
        Files.writeString(picture, TerminalPicture.of(terminal.screenWithColours()));
      }

      checkout.solve("1");
      terminal.awaitText(
          "01-basic-producer passes", "`send()` only queues a record: the callback", "1 of ");
      terminal.press("r");
      terminal.awaitText("Message 1 is in partition");
      terminal.press("C-c");
      terminal.awaitText("The program has ended");
      terminal.press("Space", "n");
      terminal.awaitText("02: Basic consumer", "Step 1 is next");

      terminal.press("l");
      terminal.awaitText("> 02-basic-consumer", "done");
      terminal.press("2", "3");
      terminal.awaitText("> 23-testing");
      terminal.press("4", "Down", "Enter");
      terminal.awaitText("05: Blocking");
      terminal.press("q");
      terminal.awaitText("restored 0", "./workshop cluster down");

      terminal.press("clear; workshop", "Enter");
      terminal.awaitText("05: Blocking", "1 of ");
      terminal.press("l", "1", "Enter", "x", "y");
      terminal.awaitText("Your version is saved in", "Step 1 is next", "0 of ");
      // The window is now closed under it, which must leave no process either.
    }
  }

  @Test
  void aFailingDrillFitsTheWindowAndOneKeyShowsTheOutput() throws IOException {
    entry("09", "ignores a failure only while").sources().writeTo(checkout.exercise("09").folder());
    try (PseudoTerminal terminal = new PseudoTerminal(checkout, 24)) {
      terminal.press("workshop watch 09", "Enter");

      terminal.awaitText("pass   books each payment", "Drills [#");
      terminal.awaitText(
          "| poll      P0: 0 1 2   P1: 0 1",
          "| >>> Ctrl-C, as in a deployment",
          "| LOST      P0: 1 2   P1: 0 1",
          "0 of ",
          "o output");
      terminal.press("o");
      terminal.awaitText("booked p", ">>> after a restart");
    }
  }

  @Test
  void aNewerSaveCancelsTheRunningCheck() throws IOException {
    Entry endless = entry("06", "an endless loop");
    endless.sources().writeTo(checkout.exercise("06").folder());
    Process watch = checkout.command("watch", "06").start();
    try (var output = watch.inputReader()) {
      assertThat(output.readLine()).startsWith("Checking");
      await()
          .atMost(Duration.ofSeconds(60))
          .until(
              () -> checkout.processes().stream().anyMatch(line -> line.contains("agent.Agent")));

      checkout.solve("06");

      assertThat(
              output.lines().takeWhile(line -> !line.equals("06-serialization passes.")).limit(100))
          .anyMatch(line -> line.contains("pass   deletes the last user"))
          .noneMatch(line -> line.contains("still busy"));
    } finally {
      watch.destroyForcibly();
    }
  }

  private String catalogued(String title) {
    return entry("01", title).sources().files().values().iterator().next();
  }

  private Entry entry(String exercise, String title) {
    return Entry.of(checkout.exercise(exercise)).stream()
        .filter(entry -> entry.title().contains(title))
        .findFirst()
        .orElseThrow();
  }

  private void saveByRename(String text) throws IOException {
    Path file = Stub.filesToEdit(checkout.exercise("1")).get(0);
    Path draft = Files.writeString(file.resolveSibling("." + file.getFileName() + ".tmp"), text);
    Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
  }
}
