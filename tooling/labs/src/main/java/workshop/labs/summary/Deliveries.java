package workshop.labs.summary;

import static workshop.labs.summary.Summaries.line;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import workshop.labs.summary.Recording.Output;

/** Summaries of which records reached whom. */
final class Deliveries {
  private static final String RECORD = "^Partition:(\\d+)";
  private static final String ACKNOWLEDGED =
      "\"timestamp\":(\\d+).*producer_send_success.*\"value\":\"(\\d+)\"";
  private static final String LEADER = "Leader: (\\d+)";

  private Deliveries() {}

  /** A mark for each record, by consumer and partition. */
  static List<String> byConsumer(Recording run) {
    List<String> consumers = List.of("ada", "bob", "cy");
    List<String> partitions =
        consumers.stream()
            .flatMap(name -> partitionsRead(run.last(name)))
            .distinct()
            .sorted()
            .toList();
    List<String> lines = new ArrayList<>();
    lines.add(
        line(
            "%-10s%s%s",
            "consumer",
            cells(partitions, partition -> "partition " + partition),
            "records  group"));
    for (String name : consumers) {
      List<String> read = partitionsRead(run.last(name)).toList();
      String group = run.all(name).get(0).command().replaceAll("(?s).*--group (\\S+).*", "$1");
      lines.add(
          line(
              "%-10s%s%7d  %s",
              name,
              cells(partitions, partition -> marks(Collections.frequency(read, partition))),
              read.size(),
              group));
    }
    return lines;
  }

  /** Two acknowledgements that follow each other. */
  private record Stall(MatchResult before, MatchResult after) {
    static Stall longestIn(List<MatchResult> acknowledged) {
      return IntStream.range(1, acknowledged.size())
          .mapToObj(at -> new Stall(acknowledged.get(at - 1), acknowledged.get(at)))
          .max(Comparator.comparingDouble(Stall::seconds))
          .orElseThrow();
    }

    double seconds() {
      return (Long.parseLong(after.group(1)) - Long.parseLong(before.group(1))) / 1000.0;
    }
  }

  static List<String> longestStall(Recording run) {
    Stall stall = Stall.longestIn(run.last("producer").find(ACKNOWLEDGED));
    return List.of(
        line("number %s is acknowledged", stall.before().group(2)),
        line("    nothing for %.1f s", stall.seconds()),
        line("number %s is acknowledged", stall.after().group(2)));
  }

  static List<String> acrossFailover(Recording run) {
    Output producer = run.last("producer");
    List<MatchResult> acknowledged = producer.find(ACKNOWLEDGED);
    List<String> received =
        run.last("received").find("^\\d+$").stream().map(MatchResult::group).toList();
    Set<String> distinct = Set.copyOf(received);
    return List.of(
        "One broker of three killed",
        line("  sent           %d", producer.number("\"sent\":(\\d+)")),
        line("  acknowledged   %d", acknowledged.size()),
        line("  received       %d", received.size()),
        line(
            "  lost           %d",
            acknowledged.stream().filter(it -> !distinct.contains(it.group(2))).count()),
        line("  duplicated     %d", received.size() - distinct.size()),
        line("  longest pause  %.1f s", Stall.longestIn(acknowledged).seconds()),
        "Two brokers down",
        accepted(run, 2),
        accepted(run, 1),
        run.all("leader").stream()
            .map(take -> "broker-" + take.text(LEADER))
            .collect(Collectors.joining(" -> ", "Leader: ", "")));
  }

  private static String accepted(Recording run, int minimum) {
    Output take = run.last("minimum " + minimum);
    return line(
        "  min.insync.replicas=%d  %d of %d acknowledged",
        minimum, take.number("\"acked\":(\\d+)"), take.number("\"sent\":(\\d+)"));
  }

  private static Stream<String> partitionsRead(Output consumer) {
    return consumer.find(RECORD).stream().map(it -> it.group(1));
  }

  private static String cells(List<String> partitions, UnaryOperator<String> cell) {
    return partitions.stream()
        .map(partition -> "%-13s".formatted(cell.apply(partition)))
        .collect(Collectors.joining());
  }

  private static String marks(int count) {
    return count == 0 ? "-" : "#".repeat(count);
  }
}
