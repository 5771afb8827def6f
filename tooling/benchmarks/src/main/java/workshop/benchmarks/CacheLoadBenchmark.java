package workshop.benchmarks;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import workshop.benchmarks.CachePeer.Kind;
import workshop.workspace.FreePorts;

/** From the launch of a JVM to a cache that holds the whole topic, and the heap that it takes. */
record CacheLoadBenchmark(int millions, boolean shuffled) implements Benchmark {
  private record Load(double seconds, double megabytes) {}

  private record Peer(String name, Kind kind, boolean fastest, double timesFaster) {}

  private static final List<Peer> PEERS =
      List.of(
          new Peer("plain port, JSON", Kind.PLAIN, false, 2),
          new Peer("kcache, JSON", Kind.KCACHE, false, 2),
          new Peer("Streams, JSON", Kind.STREAMS, false, 1.3),
          new Peer("plain port, fastest", Kind.PLAIN, true, 1.3),
          new Peer("kcache, fastest", Kind.KCACHE, true, 1.3),
          new Peer("Streams, fastest", Kind.STREAMS, true, 1.3));
  private static final int USERS_COMPARED = 100;
  private static final int ROUNDS = 3;

  @Override
  public String name() {
    return "cache-load-" + (shuffled ? "shuffled" : millions + "m");
  }

  @Override
  public String description() {
    return "the Users API loads "
        + millions
        + (shuffled ? " million users in random order" : " million users")
        + ", beside a plain port, kcache and Streams";
  }

  @Override
  public List<Comparison> run(Sandbox sandbox) throws Exception {
    String servers = sandbox.clusters().up(1).bootstrapServers();
    SeededUsers users = new SeededUsers(servers, millions * 1_000_000, shuffled).write();
    // These are the last records of every partition.
    int[] lastIds = Arrays.copyOfRange(users.ids(), users.count() - USERS_COMPARED, users.count());
    List<Load> ours = new ArrayList<>();
    List<Double> floor = new ArrayList<>();
    Map<Peer, List<Load>> theirs = new LinkedHashMap<>();
    for (int round = 0; round < ROUNDS; round++) {
      for (Peer peer : PEERS) {
        // Parsing a large topic takes long, and those peers are nowhere near their target.
        if (peer.fastest() || round == 0 || millions == 1) {
          theirs.computeIfAbsent(peer, key -> new ArrayList<>()).add(theirs(sandbox, users, peer));
        }
      }
      ours.add(ours(sandbox, users, lastIds));
      try (CacheProcess bare = CacheProcess.peer(sandbox, users, Kind.KEEPS_NOTHING, true)) {
        floor.add(bare.awaitOutput("Ready"));
      }
    }

    System.out.println(
        "  a consumer that keeps nothing: "
            + Unit.SECONDS.format(SideBySide.median(floor, Double::doubleValue)));
    List<Comparison> results = new ArrayList<>();
    theirs.forEach(
        (peer, loads) -> {
          var both = new SideBySide<>(ours, loads);
          String name = millions + (shuffled ? "M shuffled, " : "M users, ") + peer.name();
          Target faster = new Target.Times(peer.timesFaster());
          results.add(both.compare(name + ": ready", Unit.SECONDS, Load::seconds, faster));
          Target smaller = new Target.Times(1);
          results.add(both.compare(name + ": heap", Unit.MEGABYTES, Load::megabytes, smaller));
        });
    return results;
  }

  private static Load ours(Sandbox sandbox, SeededUsers users, int[] lastIds) throws Exception {
    int port = FreePorts.range();
    try (CacheProcess api = CacheProcess.usersApi(sandbox, users, port)) {
      double seconds = api.awaitOutput("Ready", "Listening");
      try (HttpConnection http = new HttpConnection(port)) {
        for (int id : lastIds) {
          http.requireUser(id);
        }
      }
      return new Load(seconds, api.heapMegabytes());
    }
  }

  private static Load theirs(Sandbox sandbox, SeededUsers users, Peer peer) throws Exception {
    try (CacheProcess cache = CacheProcess.peer(sandbox, users, peer.kind(), peer.fastest())) {
      double seconds = cache.awaitOutput("Ready");
      cache.awaitOutput("Holds " + users.count() + " users");
      return new Load(seconds, cache.heapMegabytes());
    }
  }
}
