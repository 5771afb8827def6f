package workshop.benchmarks;

import java.util.List;

/** One of Kafka's tools, from its launch to its exit. Both sides ask the same broker. */
final class KafkaExecBenchmark implements Benchmark {
  private static final int RUNS = 11;
  private static final String TOPIC = "listed-topic";

  @Override
  public String name() {
    return "kafka-exec";
  }

  @Override
  public String description() {
    return "./kafka-exec.sh \"kafka-topics --list\", beside the flags of kafka-topics.sh";
  }

  @Override
  public List<Comparison> run(Sandbox sandbox) throws Exception {
    String servers = sandbox.clusters().up(1).bootstrapServers();
    sandbox.run(sandbox.launcher("kafka-exec.sh", "kafka-topics --create --topic " + TOPIC));
    ProcessBuilder ours = sandbox.launcher("kafka-exec.sh", "kafka-topics --list");
    ProcessBuilder stock =
        new StockScripts(sandbox)
            .tool("org.apache.kafka.tools.TopicCommand", "--bootstrap-server", servers, "--list");
    return List.of(
        SideBySide.time(RUNS, () -> list(sandbox, ours), () -> list(sandbox, stock))
            .compare(
                "kafka-topics --list", Unit.SECONDS, Double::doubleValue, new Target.Times(1.5)));
  }

  private static void list(Sandbox sandbox, ProcessBuilder command) throws Exception {
    String output = sandbox.run(command);
    if (output.lines().noneMatch(TOPIC::equals)) {
      throw new IllegalStateException("The topic was not listed: " + output);
    }
  }
}
