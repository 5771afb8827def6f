package workshop.benchmarks;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import workshop.support.NewTopics;

/** The generator at full speed, from launch to exit. Both sides wait for {@code acks=all}. */
final class GeneratorBenchmark implements Benchmark {
  private record Case(String scenario, int count, int runs) {}

  private static final List<Case> CASES =
      List.of(new Case("deserialization", 1_000, 7), new Case("deserialization", 1_000_000, 5));
  private static final int SAMPLE = 10_000;
  private static final String TOPIC = "generated";

  @Override
  public String name() {
    return "generator";
  }

  @Override
  public String description() {
    return "./generate-test-data.sh --count, beside kafka-producer-perf-test with its defaults";
  }

  @Override
  public List<Comparison> run(Sandbox sandbox) throws Exception {
    String servers = sandbox.clusters().up(1).bootstrapServers();
    StockScripts stock = new StockScripts(sandbox);
    List<Comparison> results = new ArrayList<>();
    try (Admin admin = Admin.create(Map.of("bootstrap.servers", servers))) {
      for (Case it : CASES) {
        long size = meanRecordSize(sandbox, servers, it.scenario());
        ProcessBuilder ours = generator(sandbox, it.scenario(), it.count(), TOPIC);
        ProcessBuilder theirs =
            stock.tool(
                StockScripts.LARGE_TOOL_HEAP,
                "org.apache.kafka.tools.ProducerPerformance",
                "--bootstrap-server "
                    + servers
                    + " --topic "
                    + TOPIC
                    + " --throughput -1"
                    + " --num-records "
                    + it.count()
                    + " --record-size "
                    + size);
        String count = String.format(Locale.ROOT, "%,d", it.count());
        var runs =
            SideBySide.measure(
                it.runs(),
                () -> intoNewTopic(admin, () -> sandbox.run(ours), count + " records acknowledged"),
                () -> intoNewTopic(admin, () -> sandbox.run(theirs), it.count() + " records sent"));
        String name = "%s, %s records of %d bytes".formatted(it.scenario(), count, size);
        results.add(runs.compare(name, Unit.SECONDS, Double::doubleValue, new Target.Times(2)));
      }
    }
    for (int millions : List.of(1, 10)) {
      double peak = peakMegabytes(sandbox, millions * 1_000_000);
      results.add(
          Comparison.under("peak memory, " + millions + "M records", Unit.MEGABYTES, peak, 200));
    }
    return results;
  }

  private static double intoNewTopic(Admin admin, Callable<String> producer, String success)
      throws Exception {
    NewTopics.create(admin, new NewTopic(TOPIC, 3, (short) 1)).get();
    double seconds =
        SideBySide.seconds(() -> {
          String output = producer.call();
          if (!output.contains(success)) {
            throw new IllegalStateException("Not every record was sent: " + output);
          }
        });
    admin.deleteTopics(List.of(TOPIC)).all().get();
    return seconds;
  }

  /** Key and value together, rounded down: the perf test's records have no key. */
  private static long meanRecordSize(Sandbox sandbox, String servers, String scenario)
      throws Exception {
    String topic = "sample-" + scenario;
    sandbox.run(generator(sandbox, scenario, SAMPLE, topic));
    Map<String, Object> config =
        Map.of("bootstrap.servers", servers, "group.id", topic, "auto.offset.reset", "earliest");
    long bytes = 0;
    int records = 0;
    try (var consumer =
        new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
      consumer.subscribe(List.of(topic));
      while (records < SAMPLE) {
        for (ConsumerRecord<byte[], byte[]> record : consumer.poll(Duration.ofSeconds(1))) {
          bytes += record.serializedKeySize() + Math.max(0, record.serializedValueSize());
          records++;
        }
      }
    }
    return bytes / records;
  }

  /** A separate run, because watching it takes time from it. */
  private static double peakMegabytes(Sandbox sandbox, int count) throws Exception {
    ProcessBuilder command = generator(sandbox, "deserialization", count, "memory");
    return sandbox.peakMegabytes(sandbox.start(command));
  }

  private static ProcessBuilder generator(
      Sandbox sandbox, String scenario, int count, String topic) {
    return sandbox.launcher(
        "generate-test-data.sh", scenario, "--count", Integer.toString(count), "--topic", topic);
  }
}
