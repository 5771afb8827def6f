package workshop.dashboard;

import java.util.List;
import java.util.Map;
import workshop.dashboard.Window.Cell;

/** A topic as one tab shows it. */
record LogView(
    String topic, Map<String, String> settings, int offsetsPerStrip, List<Strip> strips) {
  /**
   * What a tab asks to see.
   *
   * @param from the first offset for each partition that does not follow the end of its log
   */
  record Request(String topic, int firstPartition, Map<Integer, Long> from) {}

  /**
   * One partition.
   *
   * @param segments the first offset of each segment that reaches into the strip; none unless the
   *     broker's files are on this machine
   * @param activeSegment the first offset of the newest segment, or -1
   */
  record Strip(
      int partition,
      long start,
      long end,
      long from,
      long readTo,
      List<Cell> cells,
      List<Long> segments,
      long activeSegment) {}
}
