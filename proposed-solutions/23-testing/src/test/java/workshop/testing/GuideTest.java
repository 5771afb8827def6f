package workshop.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import workshop.checks.course.Sources;

class GuideTest {
  private static final Pattern JAVA_BLOCK = Pattern.compile("(?s)```java\n(.*?)```");

  @Test
  void quotesItsCodeFromTheseTests() throws IOException {
    String page = Sources.textOf(Path.of("../../docs/guide/8-6-testing.md"));
    String tests = String.join("", Sources.read(Path.of("."), "test").files().values());

    assertThat(JAVA_BLOCK.matcher(page).results().map(block -> block.group(1)))
        .isNotEmpty()
        .filteredOn(block -> !withoutSpace(tests).contains(withoutSpace(block)))
        .as("blocks of the page that no test has")
        .isEmpty();
  }

  private static String withoutSpace(String java) {
    return java.replaceAll("\\s", "");
  }
}
