package workshop.benchmarks;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import workshop.workspace.StateFiles;

/** The results as plain text. */
final class Report {
  private Report() {}

  static String machine() {
    var system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    return String.format(
        Locale.ROOT,
        "%s, %d cores, %.0f GB, %s; %s %s",
        processor(),
        system.getAvailableProcessors(),
        system.getTotalMemorySize() / 1e9,
        system.getName(),
        System.getProperty("java.vm.name"),
        Runtime.version());
  }

  static String table(List<Comparison> results) {
    int width = results.stream().mapToInt(result -> result.name().length()).reduce(4, Math::max);
    String row = "%-" + width + "s  %12s  %12s  %7s  %-14s  %s%n";
    StringBuilder table =
        new StringBuilder(row.formatted("case", "ours", "baseline", "ratio", "target", "result"));
    for (Comparison result : results) {
      table.append(
          row.formatted(
              result.name(),
              result.unit().format(result.ours()),
              result.unit().format(result.baseline()),
              // Rounded down, so that a near miss never reads as the target.
              BigDecimal.valueOf(result.ratio()).setScale(2, RoundingMode.DOWN) + "x",
              result.target().describe(result.unit()),
              result.met() ? "met" : "missed"));
    }
    return table.toString();
  }

  private static String processor() {
    return StateFiles.read(Path.of("/proc/cpuinfo"))
        .lines()
        .filter(line -> line.startsWith("model name"))
        .map(line -> line.substring(line.indexOf(':') + 1).strip())
        .findFirst()
        .orElse(System.getProperty("os.arch"));
  }
}
