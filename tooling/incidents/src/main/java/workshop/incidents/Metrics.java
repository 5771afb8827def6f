package workshop.incidents;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import workshop.cluster.Cluster;
import workshop.incidents.shop.Instance;
import workshop.incidents.shop.Shop;
import workshop.support.MetricsFile;
import workshop.workspace.StateFiles;
import workshop.workspace.Wait;

/** Reads the JMX metrics of the brokers and the services. */
final class Metrics {
  private static final Wait TO_ANSWER = new Wait(Duration.ofSeconds(3));

  record Metric(String bean, String attribute, double value) {
    /** A broker's metric is named in its MBean, and a client's by its attribute. */
    boolean isTotalOf(String name) {
      return !bean.contains("topic=")
          && (attribute.equals(name)
              || (bean.matches(".*\\bname=" + name + "(,.*)?") && attribute.equals("Value")));
    }

    String shownValue() {
      // Kafka gives NaN for an average or a maximum of nothing.
      return Double.isFinite(value)
          ? (value == Math.rint(value) ? "%.0f" : "%.1f").formatted(value)
          : "-";
    }
  }

  private Metrics() {}

  /** The folder of each instance and each node, by its name. Empty if that is not running. */
  static Map<String, Optional<Path>> sourcesIn(Shop shop) {
    Map<String, Optional<Path>> sources = new LinkedHashMap<>();
    shop.services().stream()
        .flatMap(service -> service.instances().stream())
        .forEach(it ->
            sources.put(
                it.name(), Optional.of(it).filter(Instance::isRunning).map(Instance::folder)));
    for (Cluster.Status status : shop.cluster().ps()) {
      String name = status.node().name();
      sources.put(
          name, shop.cluster().dataFolder(name).filter(_ -> status.running()).map(Path::getParent));
    }
    return sources;
  }

  /** Asks all at once. One that does not answer has no metrics. */
  static synchronized Map<String, List<Metric>> read(Map<String, Optional<Path>> sources) {
    List<MetricsFile> files =
        sources.values().stream().flatMap(Optional::stream).map(MetricsFile::new).toList();
    for (MetricsFile file : files) {
      StateFiles.delete(file.answer());
      StateFiles.write(file.request(), "");
    }
    TO_ANSWER.until(() -> files.stream().allMatch(file -> Files.exists(file.answer())));
    Map<String, List<Metric>> metrics = new LinkedHashMap<>();
    sources.forEach((name, folder) ->
        metrics.put(
            name,
            folder
                .map(it -> parse(StateFiles.read(new MetricsFile(it).answer())))
                .orElse(List.of())));
    return metrics;
  }

  private static List<Metric> parse(String text) {
    return text.lines()
        .sorted()
        .map(line -> line.split("\t", -1))
        .filter(parts -> parts.length == 3)
        .map(parts -> new Metric(parts[0], parts[1], Double.parseDouble(parts[2])))
        .toList();
  }
}
