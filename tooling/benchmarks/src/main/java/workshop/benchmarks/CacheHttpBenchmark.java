package workshop.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.LongStream;
import workshop.workspace.FreePorts;

/** Requests to a loaded Users API. Each client sends its next request when it has an answer. */
final class CacheHttpBenchmark implements Benchmark {
  private static final int USERS = 1_000_000;
  private static final int CLIENTS = 64;
  private static final int RUNS = 7;
  private static final Duration RUN = Duration.ofMillis(1500);
  private static final Duration WARM_UP = Duration.ofSeconds(10);
  private static final Duration WRITING = Duration.ofSeconds(6);

  private interface Request {
    void send(HttpConnection http, long id) throws IOException;
  }

  private record Traffic(double perSecond, double p99Millis) {}

  private static final Request READ = (http, id) -> http.get("/users/" + id, 200);
  // The redirect to Swagger UI: it passes the same filter, looks nothing up and has no body.
  private static final Request CONSTANT = (http, id) -> http.get("/", 302);

  @Override
  public String name() {
    return "cache-http";
  }

  @Override
  public String description() {
    return "GET /users/{id} beside a constant reply from the same server, and PUT, with 64 clients";
  }

  @Override
  public List<Comparison> run(Sandbox sandbox) throws Exception {
    SeededUsers users =
        new SeededUsers(sandbox.clusters().up(1).bootstrapServers(), USERS, false).write();
    int port = FreePorts.range();
    try (CacheProcess api = CacheProcess.usersApi(sandbox, users, port)) {
      api.awaitOutput("Ready", "Listening");
      warmUp(port);
      var reads =
          SideBySide.measure(RUNS, () -> load(port, RUN, READ), () -> load(port, RUN, CONSTANT));
      Target nearly = new Target.Times(0.85);
      Comparison p99 = reads.compare("p99", Unit.MILLISECONDS, Traffic::p99Millis, nearly);
      System.out.printf(
          "  GET /users/{id}: p99 %s; the constant reply: p99 %s%n",
          Unit.MILLISECONDS.format(p99.ours()), Unit.MILLISECONDS.format(p99.baseline()));

      load(port, WARM_UP, HttpConnection::putUser);
      Traffic writes = load(port, WRITING, HttpConnection::putUser);
      System.out.printf(
          "  PUT /users/{id}: %s, p99 %s%n",
          Unit.PER_SECOND.format(writes.perSecond()), Unit.MILLISECONDS.format(writes.p99Millis()));
      return List.of(reads.compare("GET /users/{id}", Unit.PER_SECOND, Traffic::perSecond, nearly));
    }
  }

  /** Waits for the background check of the values, then gives the compiler its time. */
  private static void warmUp(int port) throws Exception {
    Request both =
        (http, id) -> {
          http.requireUser(id);
          CONSTANT.send(http, id);
        };
    try (HttpConnection http = new HttpConnection(port)) {
      while (!new String(http.get("/healthz", 200), UTF_8).contains("\"allChecked\":true")) {
        Thread.sleep(100);
      }
    }
    load(port, WARM_UP.multipliedBy(2), both);
  }

  private static Traffic load(int port, Duration duration, Request request) throws Exception {
    ExecutorService threads = Executors.newFixedThreadPool(CLIENTS);
    try {
      long start = System.nanoTime();
      Callable<long[]> client = () -> latencies(port, start + duration.toNanos(), request);
      List<long[]> each = new ArrayList<>();
      for (Future<long[]> result : threads.invokeAll(Collections.nCopies(CLIENTS, client))) {
        each.add(result.get());
      }
      double seconds = (System.nanoTime() - start) / 1e9;
      long[] nanos = each.stream().flatMapToLong(Arrays::stream).sorted().toArray();
      return new Traffic(nanos.length / seconds, nanos[(int) (nanos.length * 0.99)] / 1e6);
    } finally {
      threads.shutdownNow();
    }
  }

  private static long[] latencies(int port, long deadline, Request request) throws IOException {
    LongStream.Builder nanos = LongStream.builder();
    try (HttpConnection http = new HttpConnection(port)) {
      for (long sent = System.nanoTime(); sent - deadline < 0; sent = System.nanoTime()) {
        request.send(http, ThreadLocalRandom.current().nextLong(1, USERS + 1));
        nanos.add(System.nanoTime() - sent);
      }
    }
    return nanos.build().toArray();
  }
}
