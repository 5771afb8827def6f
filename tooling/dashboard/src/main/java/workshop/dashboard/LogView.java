package workshop.dashboard;

import java.util.List;
import java.util.Map;
import workshop.dashboard.Window.Cell;

/**
 * A topic as one tab shows it.
 *
 * @param rates offsets written each second, for each partition of the overview where that is known
 */
record LogView(
    String topicId,
    Map<String, String> settings,
    Map<Integer, Double> rates,
    int offsetsPerStrip,
    List<Strip> strips) {
  /**
   * What a tab asks to see.
   *
   * @param from an offset in the first row, for each partition that does not follow its log's end
   */
  record Request(String topic, int firstPartition, Map<Integer, Long> from) {}

  /**
   * One partition.
   *
   * @param known false while its leader does not answer. The rest is then as it was last seen
   * @param stable the last stable offset, at which a read_committed consumer stops
   * @param segments the first offset of each segment that reaches into the strip; none unless the
   *     broker's files are on this machine
   * @param activeSegment the first offset of the newest segment, or -1
   */
  record Strip(
      int partition,
      boolean known,
      long start,
      long stable,
      long end,
      long from,
      long readTo,
      List<Cell> cells,
      List<Long> segments,
      long activeSegment) {
    Strip unknown() {
      return new Strip(
          partition, false, start, stable, end, from, readTo, cells, segments, activeSegment);
    }
  }
}
