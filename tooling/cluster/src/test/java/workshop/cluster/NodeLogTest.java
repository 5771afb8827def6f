package workshop.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import workshop.workspace.StateFiles;

class NodeLogTest {
  @TempDir Path folder;

  @Test
  void theCauseIsTheSameWhateverElseIsLogged() {
    List<String> noise =
        List.of("", "\tat a.b.Store.open(Store.java:1)", "WARN No DSN was configured", "Killed");
    Random random = new Random(1);
    for (int round = 0; round < 50; round++) {
      List<String> log = new ArrayList<>();
      log.add("ERROR java.lang.RuntimeException: a.b.SqlException: Unreadable");
      log.add("Caused by: java.lang.IllegalStateException: The header is corrupt");
      for (int added = random.nextInt(6); added > 0; added--) {
        log.add(random.nextInt(log.size() + 1), noise.get(random.nextInt(noise.size())));
      }
      assertThat(causeIn(String.join("\n", log))).isEqualTo("illegal state: The header is corrupt");
    }
  }

  @Test
  void noClassIsNamed() {
    assertThat(causeIn("java.lang.RuntimeException: java.nio.file.AccessDeniedException: /data"))
        .isEqualTo("access denied: /data");
    assertThat(causeIn("Terminating due to java.lang.OutOfMemoryError: Java heap space\r\n"))
        .isEqualTo("out of memory: Java heap space");
    assertThat(causeIn("java.lang.Exception: Plain")).isEqualTo("Plain");
  }

  @Test
  void withNoExceptionItIsTheLastLine() {
    assertThat(causeIn("Starting\nNo such option\n\n")).isEqualTo("No such option");
    assertThat(causeIn("")).isEqualTo("its log is empty");
    assertThat(causeIn("x".repeat(100_000))).hasSize(400);
  }

  private String causeIn(String text) {
    NodeLog log = new NodeLog(folder);
    StateFiles.write(log.current(), text);
    return log.cause();
  }
}
