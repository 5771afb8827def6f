package workshop.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import workshop.cli.Checkout.Result;
import workshop.workspace.Jvm;

/** The locale is set in _JAVA_OPTIONS, which overrides every other way to set it. */
class LocalesIT {
  /** Turkish letters and Arabic digits at once, the digits also by the more specific property. */
  private static final String LOCALE =
      "-Duser.language=tr -Duser.country=TR -Duser.language.format=ar -Duser.country.format=EG";

  private static final String OTHER_DIGITS = "[\\p{Nd}&&[^0-9]]";

  @AutoClose private final Checkout checkout = Checkout.temporary();
  private final Acknowledged records = new Acknowledged(checkout);
  private final Path data = checkout.node("broker").resolve("data");

  @Test
  void theBrokerToolsProgramsAndChecksIgnoreIt() {
    inLocale(checkout.command("cluster", "up"));
    records.addSome();
    assertThat(data.resolve("kept-0/00000000000000000000.log")).isNotEmptyFile();

    assertThat(inLocale(checkout.command("run", "05", "--solution", "--", "blocking", "2")))
        .contains("offset 0");
    assertThat(inLocale(tool("kafka-consumer-perf-test --topic kept --num-records 100")))
        .contains(" 100,");
    assertThat(inLocale(tool("kafka-consumer-groups --list --type classic"))).contains("Classic");
    inLocale(checkout.command("check", "3", "--solution"));
  }

  @Test
  void dataInOtherDigitsComesBackUnlessItHasBeenOpenedAsEmpty() throws IOException {
    checkout.succeed("cluster", "up");
    records.addSome();
    checkout.succeed("cluster", "down");
    nameAsAnEarlierVersionDidInArabic();

    Path empty = Files.createFile(data.resolve("kept-0/00000000000000000000.log"));
    Result refused = checkout.run("cluster", "up");
    Checkout.assertRefusal(refused, "more than one locale", "troubleshooting.md");
    Files.delete(empty);

    checkout.succeed("cluster", "up");
    records.assertAllAreThere();
    records.addSome();
    assertThat(checkout.succeed("cluster", "down", "--volumes")).contains("(1 broker)", "deleted");
  }

  private void nameAsAnEarlierVersionDidInArabic() throws IOException {
    try (Stream<Path> files = Files.walk(data)) {
      for (Path file : files.toList()) {
        String name = file.getFileName().toString();
        if (name.matches("\\d{20}.*")) {
          // U+0660 to U+0669 in UTF-8, whatever this JVM takes file names for.
          URI renamed =
              URI.create(file.toUri().toString().replace(name, name.replaceAll("\\d", "%D9%A$0")));
          Files.move(file, Path.of(renamed));
        }
      }
    }
  }

  private ProcessBuilder tool(String command) {
    return checkout.here(
        new Jvm(checkout.workspace, "workshop-distribution")
            .quickStart()
            .running("workshop.distribution.KafkaExec", List.of(command)));
  }

  private static String inLocale(ProcessBuilder command) {
    command.environment().put("_JAVA_OPTIONS", LOCALE);
    String output = Checkout.run(command, "").ofSuccess();
    assertThat(output).doesNotContainPattern(OTHER_DIGITS);
    return output;
  }
}
