package workshop.distribution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import workshop.support.SetupException;

/** The page's table of tools is the specification: each command in it is tried. */
class OlderSpellingsTest {
  private static final Pattern CODE = Pattern.compile("`([^`]+)`");

  record Row(String command, String answer) {}

  static Stream<Row> rows() throws IOException {
    Path page = Path.of(System.getProperty("workshop.root"), "docs/reference/older-tutorials.md");
    return Files.readAllLines(page).stream()
        .dropWhile(line -> !line.equals("## The tools"))
        .skip(1)
        .takeWhile(line -> !line.startsWith("## "))
        .filter(line -> line.startsWith("| `"))
        .map(line -> line.split("\\|", -1))
        .flatMap(cells -> commandsIn(cells[1]).map(it -> new Row(it, cells[2].strip())));
  }

  /** An option on its own is for the tool that the cell starts with. */
  private static Stream<String> commandsIn(String cell) {
    List<String> spans = codeIn(cell);
    String tool = spans.getFirst().replaceFirst(" .*", "");
    return spans.stream().map(span -> span.startsWith("--") ? tool + " " + span : span);
  }

  @ParameterizedTest
  @MethodSource("rows")
  void whatThePageCallsRemovedGetsThePagesAdviceAndTheRestIsLeftAlone(Row row) throws Exception {
    if (row.answer().startsWith("Deprecated")) {
      whatWorksTodayIsLeftAlone(row.command());
      return;
    }
    List<String> advice = codeIn(row.answer());
    assertThatThrownBy(() -> refuseIn(row.command()))
        .isInstanceOf(SetupException.class)
        .message()
        .hasLineCount(2)
        .contains(advice.isEmpty() ? List.of("Leave it out") : advice);
  }

  @Test
  void everyChangeIsOnThePage() throws IOException {
    assertThat(rows().flatMap(row -> Stream.of(row.command().split(" "))))
        .containsAll(OlderSpellings.ALL.stream().map(OlderSpellings.Change::old).toList());
  }

  @Test
  void theClassesThatAreAdvisedExist() {
    assertThat(
            OlderSpellings.ALL.stream()
                .map(OlderSpellings.Change::advice)
                .filter(advice -> advice.startsWith("Use org."))
                .map(advice -> advice.substring(4).replace('.', '/').replaceFirst("/$", ".class")))
        .isNotEmpty()
        .allMatch(file -> getClass().getClassLoader().getResource(file) != null);
  }

  @Test
  void severalAreNamedAtOnceInAnyFormOfTheOption() {
    assertThatThrownBy(
            () -> refuseIn("bin/kafka-console-consumer.sh --zookeeper=zk:2181 -whitelist a.*"))
        .hasMessageContainingAll(
            "--zookeeper: Use --bootstrap-server", "--whitelist: Use --include");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "kafka-reassign-partitions --generate --broker-list 1,2,3",
        "kafka-log-dirs --describe --broker-list 1",
        "kafka-replica-verification --broker-list localhost:9092 --max-wait-ms 5",
        "kafka-consumer-groups --describe --group g --offsets",
        "kafka-topics --create --topic zookeeper",
        "kafka-topics --create --topic --zookeeper",
        "kafka-console-consumer --topic kafka.tools.DefaultMessageFormatter --group --whitelist",
        "kafka-console-consumer --formatter org.apache.kafka.tools.consumer.NoOpMessageFormatter",
        "kafka-console-producer --reader-property key.separator=--broker-list"
      })
  void whatWorksTodayIsLeftAlone(String command) {
    assertThatNoException().isThrownBy(() -> refuseIn(command));
  }

  private static void refuseIn(String command) {
    OlderSpellings.refuseIn(List.of(command.split(" ")));
  }

  private static List<String> codeIn(String cell) {
    return CODE.matcher(cell).results().map(span -> span.group(1)).toList();
  }
}
