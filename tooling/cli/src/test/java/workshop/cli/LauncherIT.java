package workshop.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static workshop.cli.Checkout.assertRefusal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import workshop.checks.course.Stub;
import workshop.cli.Checkout.Result;

/** The shell launchers, from a copy that has never been built. */
@Tag("maintainers")
@DisabledOnOs(OS.WINDOWS)
class LauncherIT {
  @TempDir Path temporary;

  @Test
  void buildsOnceAndThenNeverCallsMaven() throws IOException {
    try (Checkout checkout = new Checkout(temporary.resolve("my atelier é"))) {
      Files.writeString(Stub.filesToEdit(checkout.exercise("2")).get(0), "class {");
      Files.writeString(checkout.exercise("3").folder().resolve("pom.xml"), "<broken");
      assertRefusal(
          Checkout.run(withoutMaven(launch(checkout, "workshop", "list")), ""), "no mvn on PATH");

      Result first = Checkout.run(launch(checkout, "workshop"), "");
      assertThat(first.output())
          .contains("Building the workshop", "Step 1 is next")
          .doesNotContain("WARNING");

      // As after switching branches and back: a new time, and the same content.
      Files.setLastModifiedTime(checkout.root().resolve("pom.xml"), FileTime.from(Instant.now()));
      assertThat(
              offline(checkout, "generate-test-data.sh", "deserialization", "--count", "5")
                  .status())
          .isZero();
      assertThat(offline(checkout, "kafka-exec.sh", "kafka-topics --list").output().lines())
          .contains("test-topic", "kafka-exercise-consumer-1");
      Result refused =
          offline(
              checkout, "kafka-exec.sh", "kafka-topics --create --topic t --replication-factor 3");
      assertThat(refused.output()).contains("--brokers 3").doesNotContain("\tat ");
      assertThat(refused.status()).as("the tool's own status").isEqualTo(1);

      Files.writeString(
          checkout.root().resolve("pom.xml"), "<!-- changed -->", StandardOpenOption.APPEND);
      assertRefusal(offline(checkout, "workshop", "list"), "no mvn on PATH");
    }
  }

  @Test
  void namesAJavaThatIsTooOld() throws IOException {
    Path java = Files.createDirectories(temporary.resolve("jdk11/bin")).resolve("java");
    Files.writeString(java, "#!/bin/sh\necho java.base@11.0.2\necho jdk.compiler@11.0.2\n");
    assertThat(java.toFile().setExecutable(true)).isTrue();

    try (Checkout checkout = new Checkout(temporary.resolve("copy"))) {
      ProcessBuilder command = launch(checkout, "workshop");
      command.environment().put("JAVA_HOME", temporary.resolve("jdk11").toString());
      assertRefusal(
          Checkout.run(command, ""), "not a JDK of version 17 or later", "Install JDK 17");
    }
  }

  /** From another folder than the workshop's. */
  private ProcessBuilder launch(Checkout checkout, String launcher, String... arguments) {
    List<String> words = new ArrayList<>(List.of(checkout.root().resolve(launcher).toString()));
    words.addAll(List.of(arguments));
    ProcessBuilder command = checkout.here(new ProcessBuilder(words)).directory(temporary.toFile());
    command.environment().put("JAVA_HOME", System.getProperty("java.home"));
    return command;
  }

  private Result offline(Checkout checkout, String launcher, String... arguments)
      throws IOException {
    return Checkout.run(withoutMaven(launch(checkout, launcher, arguments)), "");
  }

  /** A PATH with only what the launchers themselves need. */
  private ProcessBuilder withoutMaven(ProcessBuilder command) throws IOException {
    Path bin = temporary.resolve("bin");
    if (!Files.exists(bin)) {
      Files.createDirectory(bin);
      for (String tool : List.of("bash", "dirname", "find", "grep", "ls")) {
        String found =
            Checkout.run(new ProcessBuilder("sh", "-c", "command -v " + tool), "").output();
        Files.createSymbolicLink(bin.resolve(tool), Path.of(found));
      }
    }
    command.environment().put("PATH", bin.toString());
    return command;
  }
}
