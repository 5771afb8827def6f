package workshop.checks.docs;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("maintainers")
class CurlTest {
  /** With http_proxy set, curl asks the proxy even for localhost. */
  @Test
  void everyCallToThisMachineBypassesAProxy() {
    assertThat(MarkdownFile.all().stream().flatMap(file -> file.text().lines()))
        .filteredOn(line -> line.matches(".*\\bcurl .*(localhost|127\\.0\\.0\\.1):\\d.*"))
        .isNotEmpty()
        .allMatch(line -> line.contains("--noproxy \"*\""));
  }
}
