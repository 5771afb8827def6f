package workshop.labs.summary;

import static workshop.labs.summary.Summaries.line;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import workshop.labs.summary.Recording.Output;

/** Summaries of what a partition holds. */
final class Logs {
  private static final String RECORD = "^Offset:(\\d+)\\s+(.*)";
  private static final int BAR = 30;

  private Logs() {}

  /** The records that were written, and those that each later read found, offset by offset. */
  static List<String> beforeAndAfter(Recording run, List<String> reads) {
    Map<Integer, String> written = new TreeMap<>(records(run.last("written")));
    reads.forEach(read -> written.putAll(records(run.last(read))));
    List<String> lines = new ArrayList<>();
    lines.add(row("offset", written, String::valueOf));
    lines.add(row("written", written, written::get));
    for (String read : reads) {
      Map<Integer, String> left = records(run.last(read));
      lines.add(row(read, written, offset -> left.getOrDefault(offset, "-")));
    }
    lines.add("");
    for (String read : reads) {
      lines.add(
          line(
              "%s: %d of %d records left, seen after %.0f s",
              read,
              records(run.last(read)).size(),
              written.size(),
              run.last(read).secondsAfter(run.last("start of " + read))));
    }
    return lines;
  }

  static List<String> segments(Recording run) {
    List<Long> starts =
        new ArrayList<>(
            run.last("files").find("^(\\d+)\\.log$").stream()
                .map(it -> Long.valueOf(it.group(1)))
                .toList());
    long end = run.last("end").number(":(\\d+)$");
    starts.add(end);
    List<String> lines = new ArrayList<>();
    for (int i = 0; i + 1 < starts.size(); i++) {
      long count = starts.get(i + 1) - starts.get(i);
      lines.add(
          line(
              "%020d.log  offsets %4d to %4d  %-7s %s",
              starts.get(i),
              starts.get(i),
              starts.get(i + 1) - 1,
              i + 2 == starts.size() ? "active" : "closed",
              bar((double) count / end)));
    }
    return lines;
  }

  static List<String> codecs(Recording run) {
    List<String> lines =
        new ArrayList<>(List.of("topic                 records/s  bytes/record  on disk"));
    double plain = 0;
    for (Output send : run.all("sends")) {
      String topic = send.command().replaceAll("(?s).*--topic (\\S+).*", "$1");
      // A follower may be behind, so the largest replica is the whole log.
      long bytes =
          run
              .last("sizes")
              .find("\"partition\":\"" + Pattern.quote(topic) + "-0\",\"size\":(\\d+)")
              .stream()
              .mapToLong(it -> Long.parseLong(it.group(1)))
              .max()
              .orElseThrow();
      double each = (double) bytes / send.number("^(\\d+) records sent");
      plain = plain == 0 ? each : plain;
      lines.add(
          line(
              "%-21s %9d  %12.1f  %4.0f%% %s",
              topic, send.number("sent, (\\d+)"), each, 100 * each / plain, bar(each / plain / 2)));
    }
    return lines;
  }

  private static Map<Integer, String> records(Output read) {
    return read.find(RECORD).stream()
        .collect(
            Collectors.toMap(
                it -> Integer.valueOf(it.group(1)), it -> it.group(2).replace('\t', '=')));
  }

  private static String row(
      String title, Map<Integer, String> written, Function<Integer, @Nullable String> cell) {
    return line(
        "%-11s%s",
        title,
        written.keySet().stream()
            .map(offset -> "%-8s".formatted(cell.apply(offset)))
            .collect(Collectors.joining()));
  }

  private static String bar(double share) {
    return "#".repeat((int) Math.ceil(share * BAR));
  }
}
