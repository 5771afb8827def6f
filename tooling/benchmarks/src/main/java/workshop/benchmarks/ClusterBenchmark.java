package workshop.benchmarks;

import java.util.ArrayList;
import java.util.List;
import workshop.cluster.Cluster;

/** From empty data to a cluster that takes records and groups. */
record ClusterBenchmark(int brokers) implements Benchmark {
  private record Start(double seconds, double megabytes) {}

  @Override
  public String name() {
    return "cluster-" + brokers;
  }

  @Override
  public String description() {
    return "./workshop cluster up --brokers "
        + brokers
        + ", compared with Kafka's default settings";
  }

  @Override
  public List<Comparison> run(Sandbox sandbox) throws Exception {
    int runs = brokers == 1 ? 5 : 3;
    var starts = SideBySide.measure(runs, () -> ours(sandbox), () -> stock(sandbox));
    String name = brokers == 1 ? "cluster up, 1 broker" : "cluster up, " + brokers + " brokers";
    List<Comparison> results = new ArrayList<>();
    results.add(starts.compare(name, Unit.SECONDS, Start::seconds, new Target.Times(2.5)));
    if (brokers > 1) {
      results.add(
          starts.compare(
              name + ": memory", Unit.MEGABYTES, Start::megabytes, new Target.Under(800)));
    }
    return results;
  }

  private Start ours(Sandbox sandbox) throws Exception {
    ProcessBuilder up = sandbox.launcher("workshop", "cluster", "up", "--brokers=" + brokers);
    double seconds = SideBySide.seconds(() -> sandbox.run(up));
    Cluster cluster = sandbox.clusters().require();
    List<Long> pids = cluster.ps().stream().map(node -> node.pid().orElseThrow()).toList();
    double megabytes = sandbox.residentMegabytes(pids);
    cluster.down(true);
    return new Start(seconds, megabytes);
  }

  private Start stock(Sandbox sandbox) throws Exception {
    try (StockKafka kafka = new StockKafka(sandbox, brokers)) {
      return new Start(SideBySide.seconds(kafka::start), sandbox.residentMegabytes(kafka.pids()));
    }
  }
}
