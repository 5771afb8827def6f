package workshop.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import workshop.support.Port;
import workshop.support.SetupException;
import workshop.workspace.Jvm;
import workshop.workspace.Workspace;

class PrivateBrokerIT {
  @TempDir Path state;

  /** Starts a private broker, prints its port, and waits to be killed. */
  public static final class Owner {
    public static void main(String[] args) throws IOException {
      try (var broker = PrivateBroker.start(Workspace.current().withState(Path.of(args[0])))) {
        System.out.println(broker.port());
        System.out.println(System.in.read());
      }
    }
  }

  @Test
  void becomesReadyWithoutLoggingThatItHasStarted() {
    Workspace workspace = Workspace.current().withState(state);
    String logElsewhere = "-Dorg.apache.logging.log4j.simplelog.logFile=" + state.resolve("log");

    try (PrivateBroker broker =
        PrivateBroker.start(
            workspace, () -> NodeProcess.jvm(workspace).options(logElsewhere), config -> {})) {
      Path folder = state.resolve("private-brokers").toFile().listFiles()[0].toPath();
      assertThat(folder.resolve("server.log")).content().doesNotContain("started");
      assertThat(Port.probe(broker.port())).isEqualTo(Port.KAFKA);
    }
  }

  @Test
  void diesWithAnOwnerThatIsKilledAndIsSweptByTheNextStart() throws Exception {
    Workspace workspace = Workspace.current().withState(state);
    Process owner =
        new Jvm(workspace, "workshop-cluster")
            .quickStart()
            .alsoOnClassPath(
                Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                    .map(Path::of)
                    .toList())
            .running(Owner.class.getName(), List.of(state.toString()))
            .start();
    int port;
    try {
      port = Integer.parseInt(owner.inputReader().readLine());
      assertThat(Port.probe(port)).isEqualTo(Port.KAFKA);
    } finally {
      owner.toHandle().destroyForcibly();
      owner.waitFor();
    }
    await().until(() -> Port.probe(port) == Port.FREE);
    assertThat(state.resolve("private-brokers")).isNotEmptyDirectory();

    assertThatThrownBy(() -> PrivateBroker.start(workspace, Map.of("num.partitions", "many")))
        .isInstanceOf(SetupException.class)
        .hasMessageContaining("Invalid value many for configuration num.partitions");
    assertThat(state.resolve("private-brokers")).isEmptyDirectory();
  }
}
