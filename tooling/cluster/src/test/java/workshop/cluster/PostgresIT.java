package workshop.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import workshop.support.Processes;
import workshop.support.SetupException;
import workshop.workspace.FreePorts;
import workshop.workspace.Jvm;
import workshop.workspace.Workspace;

@Tag("maintainers")
class PostgresIT {
  @TempDir Path folder;

  /** Starts a server, prints its port, and waits to be killed. */
  public static final class Owner {
    public static void main(String[] args) throws IOException {
      try (var server = Postgres.start(Workspace.current(), Path.of(args[0]))) {
        System.out.println(server.port());
        System.out.println(System.in.read());
      }
    }
  }

  @Test
  void servesLogicalReplicationToThoseWithThePasswordUntilItIsClosed() throws IOException {
    int port;
    try (var server = Postgres.start(Workspace.current(), folder.resolve("a server"))) {
      port = server.port();
      assertThat(walLevel(server, server.password())).isEqualTo("logical");
      assertThat(walLevel(server, "wrong")).contains("password authentication failed");
      assertThatThrownBy(() -> Postgres.start(Workspace.current(), folder, server.port(), "other"))
          .isInstanceOf(SetupException.class)
          .hasMessageContaining("is taken");
    }
    assertThat(FreePorts.canListenOn(port)).isTrue();
  }

  @Test
  void endsWithAnOwnerThatIsKilled() throws IOException {
    Process owner =
        new Jvm(Workspace.current(), "workshop-cluster")
            .quickStart()
            .alsoOnClassPath(
                Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                    .map(Path::of)
                    .toList())
            .running(Owner.class.getName(), List.of(folder.resolve("server").toString()))
            .start();
    List<ProcessHandle> started;
    try {
      assertThat(FreePorts.canListenOn(Integer.parseInt(owner.inputReader().readLine()))).isFalse();
      started = owner.descendants().toList();
    } finally {
      owner.toHandle().destroyForcibly();
    }
    await().untilAsserted(() -> assertThat(started).isNotEmpty().allMatch(Processes::hasEnded));
  }

  private static String walLevel(Postgres server, String password) throws IOException {
    var psql = new ProcessBuilder(Postgres.program("psql").toString(), "-XAtc", "SHOW wal_level");
    psql.environment().putAll(server.environment());
    psql.environment().put("PGPASSWORD", password);
    return psql.redirectErrorStream(true).start().inputReader().readLine();
  }
}
