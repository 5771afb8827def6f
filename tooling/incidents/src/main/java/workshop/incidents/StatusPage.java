package workshop.incidents;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import workshop.checks.verdict.Style;
import workshop.cluster.Cluster;
import workshop.incidents.Metrics.Metric;
import workshop.incidents.shop.Instance;
import workshop.incidents.shop.Service;
import workshop.incidents.shop.Shop;

/** What a team's own dashboard would show: the business's figures, and a few of Kafka's. */
final class StatusPage {
  private static final List<String> OF_A_CONSUMER =
      List.of(
          "assigned-partitions",
          "records-consumed-rate",
          "records-lag-max",
          "time-between-poll-max",
          "rebalance-total");
  private static final List<String> OF_A_PRODUCER =
      List.of(
          "record-send-rate",
          "record-error-total",
          "request-latency-avg",
          "produce-throttle-time-max");
  private static final List<String> OF_A_NODE =
      List.of(
          "PartitionCount",
          "UnderReplicatedPartitions",
          "UnderMinIsrPartitionCount",
          "OfflinePartitionsCount");

  private final Shop shop;
  private final Style style;
  private final Map<String, List<Metric>> metrics;
  private final List<String> lines = new ArrayList<>();

  private StatusPage(Shop shop, Style style) {
    this.shop = shop;
    this.style = style;
    this.metrics = Metrics.read(Metrics.sourcesIn(shop));
  }

  static List<String> of(Shop shop, Style style, Function<Path, String> shown) {
    StatusPage page = new StatusPage(shop, style);
    page.addBusiness();
    shop.services().forEach(service -> page.add(service, shown));
    page.addCluster();
    return page.lines;
  }

  private void addBusiness() {
    lines.add(
        "Orders: %,d paid, %,d refused, %,d not charged yet."
            .formatted(
                shop.books().confirmed(), shop.customers().refused(), shop.books().backlog()));
  }

  private void add(Service service, Function<Path, String> shown) {
    List<Instance> instances = service.instances();
    lines.add("");
    lines.add(style.bold(service.name()) + "   settings: " + shown.apply(service.file().path()));
    if (instances.isEmpty()) {
      lines.add("  No instance is running.");
      return;
    }
    row("", instances, Instance::name);
    row("state", instances, instance -> instance.isRunning() ? "running" : "crashed");
    row("crashes", instances, instance -> Integer.toString(instance.crashes()));
    for (String name : service.file().isConsumer() ? OF_A_CONSUMER : OF_A_PRODUCER) {
      row(name, instances, instance -> value(instance.name(), name));
    }
  }

  private void addCluster() {
    List<Cluster.Status> nodes = shop.cluster().ps();
    lines.add("");
    lines.add(style.bold("cluster") + "   " + shop.cluster().bootstrapServers());
    row("", nodes, status -> status.node().name());
    row("state", nodes, status -> status.running() ? "running" : "stopped");
    for (String name : OF_A_NODE) {
      row(name, nodes, status -> value(status.node().name(), name));
    }
  }

  private String value(String source, String name) {
    return metrics.getOrDefault(source, List.of()).stream()
        .filter(metric -> metric.isTotalOf(name))
        .map(Metric::shownValue)
        .findFirst()
        .orElse("-");
  }

  private <T> void row(String label, List<T> columns, Function<T, String> cell) {
    lines.add(
        "  %-25s".formatted(label)
            + columns.stream().map(cell).map("%11s"::formatted).collect(joining()));
  }
}
