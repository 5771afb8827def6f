package workshop.labs.summary;

import java.util.List;
import java.util.Locale;
import workshop.support.SetupException;

/** Computes a lab's last lines from what its commands printed. */
public final class Summaries {
  private Summaries() {}

  public static List<String> of(String name, Recording run) {
    return switch (name) {
      case "groups" -> Deliveries.byConsumer(run);
      case "stall" -> Deliveries.longestStall(run);
      case "failover" -> Deliveries.acrossFailover(run);
      case "cleanup" -> Logs.beforeAndAfter(run, List.of("cleaned"));
      case "two cleanups" -> Logs.beforeAndAfter(run, List.of("compacted", "expired"));
      case "segments" -> Logs.segments(run);
      case "compression" -> Logs.codecs(run);
      default ->
          throw new SetupException(
              "There is no summary named \"" + name + "\".", "Add it to Summaries.");
    };
  }

  /** The same on every machine, whatever its locale. */
  @SuppressWarnings("AnnotateFormatMethod") // The annotation would be its own dependency.
  static String line(String format, Object... values) {
    return String.format(Locale.ROOT, format, values).stripTrailing();
  }
}
