package workshop.benchmarks;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;

/** Kafka's tools, from launch to exit. Both sides ask the same broker. */
final class KafkaExecBenchmark implements Benchmark {
  /** {@code lines} are typed into the tool, and its output must have {@code proof} in it. */
  private record Case(String name, String mainClass, String command, int lines, String proof) {}

  private static final int TOPICS = 200;
  private static final int RECORDS = 1000;
  private static final int RUNS = 5;
  private static final String READ =
      "kafka-console-consumer --topic " + SeededUsers.TOPIC + " --from-beginning --max-messages ";
  private static final TopicPartition WRITTEN = new TopicPartition("topic-1", 0);
  private static final String WRITE = "kafka-console-producer --topic " + WRITTEN.topic();
  private static final List<Case> CASES =
      List.of(
          new Case("list topics", "TopicCommand", "kafka-topics --list", 0, "topic-199"),
          new Case("describe topics", "TopicCommand", "kafka-topics --describe", 0, "topic-199"),
          new Case("produce 10 lines", "ConsoleProducer", WRITE, 10, ""),
          new Case("consume 10 records", "consumer.ConsoleConsumer", READ + 10, 0, "total of 10 "),
          new Case(
              "describe groups",
              "consumer.group.ConsumerGroupCommand",
              "kafka-consumer-groups --describe --all-groups",
              0,
              SeededUsers.TOPIC));

  @Override
  public String name() {
    return "kafka-exec";
  }

  @Override
  public String description() {
    return "./kafka-exec.sh's start, beside the flags of Kafka's own scripts";
  }

  @Override
  public List<Comparison> run(Sandbox sandbox) throws Exception {
    String servers = sandbox.clusters().up(1).bootstrapServers();
    new SeededUsers(servers, RECORDS).write();
    try (Admin admin = Admin.create(Map.of("bootstrap.servers", servers))) {
      var topics =
          IntStream.range(0, TOPICS).mapToObj(n -> new NewTopic("topic-" + n, 1, (short) 1));
      admin.createTopics(topics.toList()).all().get();
      sandbox.run(sandbox.launcher("kafka-exec.sh", READ + "1 --group readers"));
      return compare(sandbox, servers, admin);
    }
  }

  private static List<Comparison> compare(Sandbox sandbox, String servers, Admin admin)
      throws Exception {
    StockScripts stock = new StockScripts(sandbox);
    List<Comparison> results = new ArrayList<>();
    for (Case it : CASES) {
      Path input = sandbox.newFolder().resolve("lines.txt");
      Files.write(input, IntStream.range(0, it.lines()).mapToObj(SeededUsers::json).toList());
      ProcessBuilder ours = sandbox.launcher("kafka-exec.sh", it.command());
      ProcessBuilder theirs =
          stock.tool(
              it.command().contains("console")
                  ? StockScripts.LARGE_TOOL_HEAP
                  : StockScripts.TOOL_HEAP,
              "org.apache.kafka.tools." + it.mainClass(),
              it.command().replaceFirst("\\S+", "--bootstrap-server " + servers));
      long before = written(admin);
      var runs =
          SideBySide.time(
              RUNS, () -> run(sandbox, ours, input, it), () -> run(sandbox, theirs, input, it));
      if (written(admin) - before != 2L * RUNS * it.lines()) {
        throw new IllegalStateException(it.name() + ": not every line reached the topic.");
      }
      results.add(runs.compare(it.name(), Unit.SECONDS, Double::doubleValue, new Target.Times(2)));
    }
    return results;
  }

  private static long written(Admin admin) throws Exception {
    return admin
        .listOffsets(Map.of(WRITTEN, OffsetSpec.latest()))
        .partitionResult(WRITTEN)
        .get()
        .offset();
  }

  private static void run(Sandbox sandbox, ProcessBuilder command, Path input, Case it)
      throws Exception {
    String output = sandbox.run(command.redirectInput(input.toFile()));
    if (!output.contains(it.proof()) || output.contains("ERROR")) {
      throw new IllegalStateException(
          it.name() + " went wrong: " + output.lines().limit(5).toList());
    }
  }
}
