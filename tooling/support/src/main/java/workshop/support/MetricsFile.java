package workshop.support;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.management.Attribute;
import javax.management.JMException;
import javax.management.MBeanFeatureInfo;
import javax.management.MBeanServer;
import javax.management.ObjectName;

/**
 * How a JVM hands over Kafka's JMX metrics when a file in its folder asks for them. A JMX port
 * would let anyone on the machine run code in it. An exercise has no use for this.
 */
public record MetricsFile(Path folder) {
  /** While this file exists, metrics are wanted. */
  public Path request() {
    return folder.resolve("metrics.wanted");
  }

  /** A line for each: the MBean, the attribute and the value, with tabs between them. */
  public Path answer() {
    return folder.resolve("metrics.txt");
  }

  /** The JVM that has the metrics calls this often. */
  public void answerIfAsked() {
    if (!request().toFile().delete()) {
      return;
    }
    try {
      Path draft = Files.write(folder.resolve("metrics.draft"), ofThisJvm());
      Files.move(draft, answer(), StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      System.err.println("The metrics could not be written: " + e);
    }
  }

  private static List<String> ofThisJvm() {
    MBeanServer server = ManagementFactory.getPlatformMBeanServer();
    List<String> lines = new ArrayList<>();
    for (ObjectName bean : server.queryNames(null, null)) {
      if (bean.getDomain().startsWith("kafka")) {
        for (Attribute attribute : attributes(server, bean)) {
          if (attribute.getValue() instanceof Number value) {
            lines.add(bean + "\t" + attribute.getName() + "\t" + value);
          }
        }
      }
    }
    return lines;
  }

  private static List<Attribute> attributes(MBeanServer server, ObjectName bean) {
    try {
      Stream<String> names =
          Stream.of(server.getMBeanInfo(bean).getAttributes()).map(MBeanFeatureInfo::getName);
      return server.getAttributes(bean, names.toArray(String[]::new)).asList();
    } catch (JMException removedMeanwhile) {
      return List.of();
    }
  }
}
