package workshop.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import workshop.support.SetupException;
import workshop.workspace.Workspace;

class BrokerSettingsTest {
  private static final Path FILE = Path.of("kafka.env");

  @Property(seed = "1", tries = 200)
  void aFileReadsTheSameHoweverItWasSaved(
      @ForAll("variables") Map<String, String> variables,
      @ForAll boolean windows,
      @ForAll("styles") String style) {
    String newline = windows ? "\r\n" : "\n";
    StringBuilder text = new StringBuilder(windows ? "\uFEFF" : "");
    variables.forEach((name, value) ->
        text.append(style.formatted(name, value) + newline + "# why" + newline + newline));

    assertThat(BrokerSettings.parse(text.toString(), FILE)).isEqualTo(variables);
  }

  @Property(seed = "2", tries = 200)
  void aVariableNamesThePropertyThatItWasMadeFrom(@ForAll("propertyNames") String property) {
    String variable =
        "KAFKA_"
            + property
                .replace("_", "__")
                .replace("-", "___")
                .replace('.', '_')
                .toUpperCase(Locale.ROOT);

    assertThat(BrokerSettings.propertyName(variable)).isEqualTo(property);
  }

  @Example
  void aLineThatIsNoSettingIsNamedWithoutItsValue() {
    assertThatThrownBy(() -> BrokerSettings.parse("ssl.key.password=hunter2", FILE))
        .isInstanceOf(SetupException.class)
        .hasMessageContainingAll("kafka.env", "ssl.key.password")
        .hasMessageNotContaining("hunter2");
  }

  @Example
  void theOverlayFollowsTheNumberOfBrokers() {
    assertThat(BrokerSettings.properties(Workspace.current(), 1))
        .containsEntry("auto.create.topics.enable", "false")
        .containsEntry("offsets.topic.replication.factor", "1");
    assertThat(BrokerSettings.properties(Workspace.current(), 3))
        .containsEntry("min.insync.replicas", "2")
        .doesNotContainKey("offsets.topic.replication.factor");
  }

  @Provide
  Arbitrary<Map<String, String>> variables() {
    return Arbitraries.maps(
            Arbitraries.strings()
                .withChars("ABC_1")
                .ofMinLength(1)
                .ofMaxLength(9)
                .map("KAFKA_"::concat),
            Arbitraries.strings().withChars("aZ9=:/,.\\é").ofMinLength(1).ofMaxLength(12))
        .ofMaxSize(8);
  }

  @Provide
  Arbitrary<String> styles() {
    return Arbitraries.of("%s=%s", "  %s = %s \t", "%s=\"%s\"", "%s='%s' # why", "%s=%s # why");
  }

  @Provide
  Arbitrary<String> propertyNames() {
    Arbitrary<List<String>> words = Arbitraries.of(".log", "_a", "-b2", ".ms").list().ofMaxSize(6);
    return words.map(rest -> "num" + String.join("", rest));
  }
}
