package workshop.checks.course;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import workshop.workspace.StateFiles;

class SourcesTest {
  private static final String RESOURCE = "src/main/resources/data.p12";

  @Property(seed = "1", tries = 50)
  void aResourceKeepsEveryByte(@ForAll byte[] bytes) throws IOException {
    Path module = Files.createTempDirectory("sources");
    Files.createDirectories(module.resolve(RESOURCE).getParent());
    Files.write(module.resolve(RESOURCE), bytes);

    Sources.read(module, "main").writeTo(module.resolve("copy"));

    assertThat(module.resolve("copy").resolve(RESOURCE)).hasBinaryContent(bytes);
    StateFiles.delete(module);
  }

  @Test
  void storedProgressKnowsTextByItsCharactersAndNotByThePom(@TempDir Path module) {
    StateFiles.write(module.resolve("src/main/resources/a.json"), "\uFEFFZoë\r\n");
    StateFiles.write(module.resolve("src/main/resources/a.json~"), "an editor's backup");
    StateFiles.write(module.resolve("pom.xml"), "<project/>");

    assertThat(Sources.read(module, "main").digest())
        .isEqualTo(
            UUID.nameUUIDFromBytes("src/main/resources/a.json\0Zoë\n\0".getBytes(UTF_8))
                .toString());
  }
}
