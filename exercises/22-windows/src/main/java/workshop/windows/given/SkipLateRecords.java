package workshop.windows.given;

import org.apache.kafka.streams.kstream.TimeWindows;
import org.apache.kafka.streams.processor.api.ContextualFixedKeyProcessor;
import org.apache.kafka.streams.processor.api.FixedKeyRecord;
import workshop.support.TerminalText;

/**
 * Prints and drops a record whose windows have closed. An aggregation drops it too, but forgets its
 * stream time in a restart, and would then open the window again. The task's stream time is
 * committed with its offsets.
 */
public final class SkipLateRecords<K, V> extends ContextualFixedKeyProcessor<K, V, V> {
  private final TimeWindows windows;

  public SkipLateRecords(TimeWindows windows) {
    this.windows = windows;
  }

  @Override
  public void process(FixedKeyRecord<K, V> record) {
    long closedUpTo = context().currentStreamTimeMs() - windows.gracePeriodMs();
    if (windows.windowsFor(record.timestamp()).values().stream()
        .anyMatch(window -> window.end() > closedUpTo)) {
      context().forward(record);
    } else {
      System.out.println(TerminalText.printable("late: " + record.key() + ", " + record.value()));
    }
  }
}
