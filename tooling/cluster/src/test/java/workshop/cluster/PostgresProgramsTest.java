package workshop.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import workshop.support.SetupException;

class PostgresProgramsTest {
  @TempDir Path home;

  @Test
  void takesThePathFirstAndThenTheNewestVersion() throws IOException {
    PostgresPrograms older = install("15");
    PostgresPrograms newer = install("18");
    List<String> homes = List.of(home.toString());

    assertThat(PostgresPrograms.find("", homes)).isEqualTo(newer);
    assertThat(PostgresPrograms.find(older.folder().toString(), homes)).isEqualTo(older);
  }

  @Test
  void saysHowToInstallIt() {
    assertThatThrownBy(() -> PostgresPrograms.find(home.toString(), List.of(home.toString())))
        .isInstanceOf(SetupException.class)
        .hasMessageContaining("sudo apt-get install postgresql");
  }

  private PostgresPrograms install(String version) throws IOException {
    Path bin = Files.createDirectories(home.resolve(version).resolve("bin"));
    var programs = new PostgresPrograms(bin.toRealPath());
    Files.createFile(programs.path("postgres")).toFile().setExecutable(true);
    return programs;
  }
}
