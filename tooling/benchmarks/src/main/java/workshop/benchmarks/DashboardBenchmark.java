package workshop.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import workshop.workspace.FreePorts;

/** The dashboard on a large cluster. A tab is played by asking for its data as the page does. */
final class DashboardBenchmark implements Benchmark {
  private static final int TOPICS = 200;
  private static final int RECORDS = 10_000_000;
  private static final int LARGE_RECORDS = 150;
  private static final int TABS = 10;
  private static final int RUNS = 5;
  private static final String LARGE = "large-records";

  /** As in the page's main.js. */
  private static final Duration BETWEEN_REQUESTS = Duration.ofMillis(200);

  private final int port = FreePorts.range();

  @Override
  public String name() {
    return "dashboard";
  }

  @Override
  public String description() {
    return "the dashboard with 200 topics, 10 million records in one, 1 MB records and 10 tabs";
  }

  @Override
  public List<Comparison> run(Sandbox sandbox) throws Exception {
    String servers = sandbox.clusters().up(1).bootstrapServers();
    Map<String, Object> config = Map.of("bootstrap.servers", servers);
    ScheduledExecutorService tabs = Executors.newScheduledThreadPool(2);
    try (Admin admin = Admin.create(config);
        var producer =
            new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer())) {
      new SeededUsers(servers, RECORDS).write();
      admin
          .createTopics(
              IntStream.range(0, TOPICS)
                  .mapToObj(n -> new NewTopic(n == 0 ? LARGE : "topic-" + n, 1, (short) 1))
                  .toList())
          .all()
          .get();
      for (int i = 0; i < LARGE_RECORDS; i++) {
        producer.send(new ProducerRecord<>(LARGE, new byte[1_000_000])).get();
      }

      List<Double> starts = new ArrayList<>();
      Process dashboard = null;
      for (int run = 0; run < RUNS; run++) {
        if (dashboard != null) {
          dashboard.destroyForcibly().waitFor();
        }
        long launched = System.nanoTime();
        dashboard = sandbox.start(sandbox.launcher("workshop", "dashboard", "--port", "" + port));
        awaitInTab(SeededUsers.TOPIC, "\"tombstone\"");
        starts.add((System.nanoTime() - launched) / 1e9);
      }

      for (int tab = 0; tab < TABS; tab++) {
        String topic = tab == 0 ? SeededUsers.TOPIC : tab == 1 ? LARGE : "topic-" + tab;
        tabs.scheduleWithFixedDelay(
            () -> picture(topic), 0, BETWEEN_REQUESTS.toMillis(), TimeUnit.MILLISECONDS);
      }
      awaitInTab(LARGE, "\"readTo\":" + LARGE_RECORDS);
      List<Double> changes = new ArrayList<>();
      for (int run = 0; run < 4 * RUNS; run++) {
        long offset = producer.send(new ProducerRecord<>("topic-2", new byte[1])).get().offset();
        changes.add(SideBySide.seconds(() -> awaitInTab("topic-2", "{\"offset\":" + offset + ",")));
        String topic = "new-" + run;
        admin.createTopics(List.of(new NewTopic(topic, 1, (short) 1))).all().get();
        changes.add(SideBySide.seconds(() -> awaitInTab("topic-2", "\"name\":\"" + topic + "\"")));
      }
      double resident = sandbox.residentMegabytes(List.of(Objects.requireNonNull(dashboard).pid()));
      return List.of(
          Comparison.under(
              "dashboard: first picture, slowest of " + RUNS,
              Unit.SECONDS,
              Collections.max(starts),
              2),
          Comparison.under(
              "dashboard: a change, slowest of " + changes.size(),
              Unit.SECONDS,
              Collections.max(changes),
              1),
          Comparison.under("dashboard: resident memory", Unit.MEGABYTES, resident, 250));
    } finally {
      tabs.shutdownNow();
    }
  }

  private void awaitInTab(String topic, String text) throws InterruptedException {
    long start = System.nanoTime();
    while (!picture(topic).contains(text)) {
      if (Duration.ofNanos(System.nanoTime() - start).toMinutes() > 0) {
        throw new IllegalStateException("The dashboard never showed " + text + " for " + topic);
      }
      Thread.sleep(BETWEEN_REQUESTS.toMillis());
    }
  }

  /** Empty while the dashboard is not listening yet. */
  private String picture(String topic) {
    URI address = URI.create("http://127.0.0.1:" + port + "/api/picture?topic=" + topic);
    try (InputStream body = address.toURL().openConnection(Proxy.NO_PROXY).getInputStream()) {
      return new String(body.readAllBytes(), UTF_8);
    } catch (IOException e) {
      return "";
    }
  }
}
