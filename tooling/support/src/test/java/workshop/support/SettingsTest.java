package workshop.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.AlphaChars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
  @Property(seed = "1", tries = 100)
  void aClientFileReadsTheSameHoweverItWasSaved(
      @ForAll @AlphaChars @StringLength(min = 1, max = 20) String word,
      @ForAll boolean byteOrderMark,
      @ForAll boolean crlf,
      @ForAll @IntRange(max = 3) int spaces)
      throws IOException {
    String end = " ".repeat(spaces) + (crlf ? "\r\n" : "\n");
    Path file = Files.createTempFile("client", ".properties");
    try {
      Files.writeString(
          file,
          (byteOrderMark ? "\uFEFF" : "")
              + "bootstrap.servers=h:1"
              + end
              + "client.id = é"
              + word
              + end);

      assertThat(settings("WORKSHOP_CLIENT_CONFIG", file.toString()).clientProperties())
          .containsOnly(Map.entry("bootstrap.servers", "h:1"), Map.entry("client.id", "é" + word));
    } finally {
      Files.delete(file);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''                               | true
          localhost:9092                   | true
          127.0.0.1:9093, localhost:9094   | true
          localhost:19092                  | false
          localhost:90921                  | false
          kafka.example.com:9092           | false
          localhost:9092,example.com:9092  | false
          """)
  void onlyTheWorkshopsOwnClusterGetsAdviceOnItsCommands(String servers, boolean own) {
    assertThat(
            settings("KAFKA_BOOTSTRAP_SERVERS", servers)
                .remedy("./workshop cluster ps")
                .contains("./workshop"))
        .isEqualTo(own);
  }

  @Test
  void clientJarsAreWrittenAsAClassPath(@TempDir Path folder) throws IOException {
    Path first = Files.createFile(folder.resolve("a.jar"));
    Path second = Files.createFile(folder.resolve("b.jar"));
    Files.createFile(folder.resolve("notes.txt"));

    assertThat(ClientJars.in(second + File.pathSeparator + folder + "/*"))
        .containsExactly(second, first, second);
    assertThatThrownBy(() -> settings(ClientJars.VARIABLE, folder.toString()))
        .hasMessageContainingAll(ClientJars.VARIABLE, "FOLDER/*");
  }

  @Property(seed = "2", tries = 200)
  void textForATerminalHasNoControlCharacters(@ForAll String text) {
    assertThat(TerminalText.printable("\u001b[2J" + text).replaceAll("[\n\t]", "").chars())
        .noneMatch(Character::isISOControl);
  }

  @Test
  void aCertificateBesideTheFileIsFound(@TempDir Path folder) throws IOException {
    Path certificate = Files.createFile(folder.resolve("ca.pem"));
    Path file =
        Files.writeString(folder.resolve("client.properties"), "ssl.truststore.location=ca.pem");

    assertThat(settings("WORKSHOP_CLIENT_CONFIG", file.toString()).clientProperties())
        .containsEntry("ssl.truststore.location", certificate.toString());
  }

  @Test
  void aWindowsPathIsRefusedOnlyIfItsBackslashesWouldBeLost(@TempDir Path folder)
      throws IOException {
    Path file = folder.resolve("client.properties");
    for (String lossy : List.of("C:\\temp\\ca.pem", "c:\\users\\ada", "certs\\Émile.pem")) {
      Files.writeString(file, "\uFEFFssl.truststore.location = " + lossy);
      assertThatThrownBy(() -> settings("WORKSHOP_CLIENT_CONFIG", file.toString()))
          .hasMessageContainingAll("ssl.truststore.location", "backslashes");
    }

    Properties escaped = new Properties();
    escaped.put("ssl.truststore.location", "C:\\users\\Zoë\\Émile\\ca.pem");
    try (OutputStream out = Files.newOutputStream(file)) {
      escaped.store(out, "ssl.keystore.location=C:\\commented");
    }
    assertThat(settings("WORKSHOP_CLIENT_CONFIG", file.toString()).clientProperties())
        .containsAllEntriesOf(escaped);
  }

  @Test
  void thePrefixAppliesToOverridesToo() {
    Settings settings =
        Settings.from(Map.of("WORKSHOP_PREFIX", " ada- ", "WORKSHOP_TOPIC", "mine")::get);

    assertThat(settings.topic("test-topic")).isEqualTo("ada-mine");
    assertThat(settings.group("readers")).isEqualTo("ada-readers");
  }

  @Test
  void eachCallerGetsItsOwnProperties() {
    Settings settings = settings("KAFKA_BOOTSTRAP_SERVERS", "h:1");
    settings.clientProperties().put("group.id", "mine");

    assertThat(settings.clientProperties()).containsOnlyKeys("bootstrap.servers");
  }

  @Test
  void aWrongValueIsNamed() {
    assertThatThrownBy(() -> settings("WORKSHOP_HTTP_PORT", "70000"))
        .hasMessageContainingAll("WORKSHOP_HTTP_PORT", "1 to 65535");
    assertThatThrownBy(() -> settings("WORKSHOP_PREFIX", "a b"))
        .hasMessageContaining("WORKSHOP_PREFIX");
    assertThatThrownBy(() -> settings("WORKSHOP_CLIENT_CONFIG", "absent"))
        .hasMessageContaining("cannot be read");
  }

  private static Settings settings(String variable, String value) {
    return Settings.from(Map.of(variable, value)::get);
  }
}
