package workshop.cluster;

import java.io.File;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Kafka does not start if a segment that it opens or recovers needs a larger index than the setting
 * allows. So data that was written with larger sizes than {@code windows.env} has keeps Kafka's
 * own.
 */
final class IndexSize {
  private static final String INDEX = "log.index.size.max.bytes";
  private static final String SEGMENT = "log.segment.bytes";

  private IndexSize() {}

  static void fitTo(Path data, Map<String, String> config) {
    if (isExceeded(data, "index", config.getOrDefault(INDEX, ""))
        || isExceeded(data, ".log", config.getOrDefault(SEGMENT, ""))) {
      config.remove(INDEX);
    }
  }

  private static boolean isExceeded(Path data, String suffix, String limit) {
    return limit.matches("[0-9]{1,10}")
        && filesIn(data.toFile())
            // The controller's log ignores these settings.
            .filter(partition -> !partition.getName().startsWith("__cluster_metadata"))
            .flatMap(IndexSize::filesIn)
            .anyMatch(
                file -> file.getName().endsWith(suffix) && file.length() > Long.parseLong(limit));
  }

  private static Stream<File> filesIn(File folder) {
    return Arrays.stream(Objects.requireNonNullElse(folder.listFiles(), new File[0]));
  }
}
