package workshop.support;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@EnabledOnOs(OS.LINUX)
class ProcessesTest {
  private ProcessHandle parent;
  private ProcessHandle child;

  @BeforeEach
  void startAParentThatNeverReapsItsChild() throws IOException {
    Process shell = new ProcessBuilder("sh", "-c", "sleep 600 & echo $!; exec sleep 600").start();
    parent = shell.toHandle();
    child = ProcessHandle.of(Long.parseLong(shell.inputReader().readLine())).orElseThrow();
    await().until(() -> !parent.info().command().orElse("sh").endsWith("sh"));
  }

  @AfterEach
  void endBoth() {
    child.destroyForcibly();
    parent.destroyForcibly();
  }

  @Test
  void aZombieHasEnded() {
    CompletableFuture<Boolean> noticed = new CompletableFuture<>();
    Processes.whenEnded(child.pid(), () -> noticed.complete(true));
    assertThat(Processes.hasEnded(child)).isFalse();
    assertThat(noticed).isNotDone();

    child.destroyForcibly();

    assertThat(noticed).succeedsWithin(10, SECONDS);
    assertThat(child.isAlive()).as("alive to Java").isTrue();
  }

  @Test
  void aKillReachesTheDescendants() {
    Processes.kill(parent);

    await().until(() -> Processes.hasEnded(parent) && Processes.hasEnded(child));
  }
}
