package workshop.incidents.shop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import workshop.support.SetupException;

class SettingsFileTest {
  @TempDir Path folder;

  @Test
  void readsTheSameHoweverItWasSaved() throws IOException {
    SettingsFile file = created("checkout");
    Map<String, String> clean = file.read();
    String text = Files.readString(file.path());

    Files.writeString(
        file.path(),
        "\uFEFF"
            + text.replace("shop.key=customer", "  Shop.Key = Customer").replace("\n", " \r\n"));

    assertThat(file.read()).isEqualTo(clean);
  }

  @Test
  void anIncidentChangesALineInItsPlace() throws IOException {
    SettingsFile file = created("billing");
    String before = Files.readString(file.path());

    file.set("max.poll.records", 500);

    assertThat(file.path())
        .hasContent(before.replace("max.poll.records=50", "max.poll.records=500"));
  }

  @ParameterizedTest
  @CsvSource({
    "billing, max.poll.record=5, max.poll.record is no setting of a consumer",
    "billing, acks=all, acks is no setting of a consumer",
    "billing, shop.key=store, shop.key is no setting",
    "billing, max.poll.records=many, max.poll.records",
    "billing, max.poll.records=0, max.poll.records",
    "billing, group.id=, group.id is missing",
    "billing, Group.Id=other, twice",
    "billing, shop.version=9, must be 2.3.1 or 2.4.0",
    "billing, client.id=\\u12, cannot be read",
    "checkout, shop.key=order, must be customer or store",
    "checkout, delivery.timeout.ms=soon, delivery.timeout.ms",
    "checkout, bootstrap.servers=127.0.0.1:9092, the incident's cluster"
  })
  void aWrongSettingIsNamed(String service, String line, String message) throws IOException {
    SettingsFile file = created(service);
    Files.writeString(file.path(), line + "\n", StandardOpenOption.APPEND);

    assertThatThrownBy(file::read)
        .isInstanceOf(SetupException.class)
        .hasMessageContainingAll(message, file.path().toString());
  }

  private SettingsFile created(String service) {
    SettingsFile file =
        new SettingsFile(service, service.equals("billing"), folder.resolve("settings"));
    file.create();
    return file;
  }
}
