package workshop.dashboard;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.admin.DescribeProducersOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import workshop.dashboard.LogView.Strip;

/** Keeps one strip up to date, and reports what was removed from it. */
final class StripWatch {
  static final int OFFSETS_PER_ROW = 20;
  private static final int KEY_BYTES_SHOWN = 128;

  /** A partition's leader, its data folder if that is on this machine, and its offsets. */
  record Log(int leader, Optional<Path> folder, long start, long stable, long end) {}

  private final TopicPartition name;
  private final Timeline timeline;
  private final Window window = new Window();
  private @Nullable Strip last;

  StripWatch(TopicPartition name, Timeline timeline) {
    this.name = name;
    this.timeline = timeline;
  }

  Optional<Strip> lastSeen() {
    return Optional.ofNullable(last).map(Strip::unknown);
  }

  long bytes() {
    return window.bytes();
  }

  /**
   * Shows this many offsets, from the wanted one, or the newest if those are too few.
   *
   * @param recheck whether to look for the cleaner's work
   */
  Strip look(Link link, Log log, long wanted, int span, boolean recheck) {
    // In whole rows, so that a record keeps its place as new ones arrive.
    long newest = Math.max(0, (log.end() / OFFSETS_PER_ROW + 1) * OFFSETS_PER_ROW - span);
    long from = Math.min(newest, wanted);
    long to = Math.min(log.end(), from + span);
    Window.Log cells = cellsOf(link, log.leader());
    window.settle(log.stable());
    window.show(Math.min(to, Math.max(from, log.start())), to, cells);
    int removed = recheck ? window.recheck(cells) : 0;
    // Retention may have deleted records while we read. They must not be counted as compacted.
    if (removed > 0
        && link.offsets(List.of(name), OffsetSpec.earliest()).equals(Map.of(name, log.start()))) {
      timeline.addOnce(
          "The cleaner removed %s from %s, among offsets %d to %d"
              .formatted(Changes.count(removed, "record"), name, from, to - 1));
    }
    if (last != null && log.start() > last.start()) {
      timeline.addOnce(
          "The head of " + name + " was deleted: its log now starts at offset " + log.start());
    }
    List<Long> segments = log.folder().map(this::segmentsIn).orElse(List.of());
    last =
        new Strip(
            name.partition(),
            true,
            log.start(),
            log.stable(),
            log.end(),
            from,
            window.readTo(),
            window.cells(log.stable() < to ? openTransactions(link) : Map.of()),
            segments.stream().filter(base -> base >= from && base < from + span).toList(),
            segments.isEmpty() ? -1 : segments.getLast());
    return last;
  }

  private Window.Log cellsOf(Link link, int leader) {
    return (from, to, each) ->
        link.reader().read(name, leader, from, to, entry -> each.accept(cellOf(entry)));
  }

  private static Window.Cell cellOf(RecordReader.Entry entry) {
    var record = entry.record();
    return new Window.Cell(
        record.offset(),
        Blob.of(record.key(), KEY_BYTES_SHOWN),
        !record.hasValue(),
        record.sizeInBytes(),
        entry.role(),
        entry.producer());
  }

  private Map<Long, Long> openTransactions(Link link) {
    var options = new DescribeProducersOptions().timeoutMs(link.timeLimitMillis());
    Map<Long, Long> openSince = new HashMap<>();
    link
        .ifAnswered(link.admin().describeProducers(List.of(name), options).partitionResult(name))
        .stream()
        .flatMap(state -> state.activeProducers().stream())
        .forEach(it ->
            it.currentTransactionStartOffset()
                .ifPresent(start -> openSince.put(it.producerId(), start)));
    return openSince;
  }

  /** A segment's file is named after its first offset. */
  private List<Long> segmentsIn(Path dataFolder) {
    String[] files =
        dataFolder.resolve(name.toString()).toFile().list((_, it) -> it.matches("[0-9]{20}\\.log"));
    return files == null
        ? List.of()
        : Arrays.stream(files).map(it -> Long.parseLong(it.replace(".log", ""))).sorted().toList();
  }
}
