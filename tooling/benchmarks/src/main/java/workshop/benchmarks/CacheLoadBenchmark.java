package workshop.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.URI;
import java.util.List;
import workshop.support.Port;
import workshop.workspace.FreePorts;

/** From the launch of a JVM to a cache that holds the whole topic. */
final class CacheLoadBenchmark implements Benchmark {
  private static final int USERS = 1_000_000;
  private static final int USERS_COMPARED = 100;
  private static final int RUNS = 7;

  @Override
  public String name() {
    return "cache-load-1m";
  }

  @Override
  public String description() {
    return "the Users API loads a million users, beside kcache with the same serde";
  }

  @Override
  public List<Comparison> run(Sandbox sandbox) throws Exception {
    SeededUsers users = new SeededUsers(sandbox.clusters().up(1).bootstrapServers(), USERS).write();
    var loads = SideBySide.measure(RUNS, () -> ours(sandbox, users), () -> kcache(sandbox, users));
    return List.of(
        loads.compare("1M users: ready", Unit.SECONDS, Double::doubleValue, new Target.Times(1)));
  }

  private static double ours(Sandbox sandbox, SeededUsers users) throws IOException {
    int port = FreePorts.range();
    try (CacheProcess api = CacheProcess.usersApi(sandbox, users, port)) {
      double seconds = api.awaitOutput("Ready", "Listening");
      // These are the last records of every partition.
      for (int id = USERS; id > USERS - USERS_COMPARED; id--) {
        requireUser(port, id);
      }
      return seconds;
    }
  }

  private static void requireUser(int port, long id) throws IOException {
    URI address = URI.create("http://" + Port.LOOPBACK + ":" + port + "/users/" + id);
    try (InputStream answer = address.toURL().openConnection(Proxy.NO_PROXY).getInputStream()) {
      String user = new String(answer.readAllBytes(), UTF_8);
      if (!user.equals(SeededUsers.json(id))) {
        throw new IOException("User " + id + " was answered as " + user);
      }
    }
  }

  private static double kcache(Sandbox sandbox, SeededUsers users) throws IOException {
    try (CacheProcess cache = CacheProcess.kcache(sandbox, users)) {
      double seconds = cache.awaitOutput("Ready");
      cache.awaitOutput("Holds " + USERS + " users");
      return seconds;
    }
  }
}
