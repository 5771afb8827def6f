package workshop.windows;

import java.time.Duration;
import java.util.Properties;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.KStream;
import org.apache.kafka.streams.kstream.Materialized;
import org.apache.kafka.streams.kstream.Produced;
import org.apache.kafka.streams.kstream.Suppressed;
import org.apache.kafka.streams.kstream.Suppressed.BufferConfig;
import org.apache.kafka.streams.kstream.TimeWindows;
import org.apache.kafka.streams.processor.TimestampExtractor;
import org.apache.kafka.streams.state.WindowStore;
import workshop.streams.given.Application;
import workshop.streams.given.SkipNullValues;
import workshop.streams.given.StateFolder;
import workshop.support.Settings;
import workshop.support.Todo;
import workshop.windows.given.Sale;
import workshop.windows.given.SkipLateRecords;
import workshop.windows.given.Takings;

/**
 * Publishes what each shop took in each minute. The first argument, if any, names this instance.
 */
public final class TakingsPerMinute {
  private static final Duration SIZE = Duration.ofMinutes(1);
  private static final Duration GRACE = Duration.ofSeconds(30);

  public static void main(String[] args) throws Exception {
    Settings settings = Settings.load();
    String input = settings.topic("till-sales");
    String output = settings.prefixed("shop-takings");
    settings.requireCluster(input, output);

    String id = settings.group("takings");
    Properties config = settings.clientProperties();
    config.put(StreamsConfig.APPLICATION_ID_CONFIG, id);
    // Otherwise a crash could add a sale twice, or publish a final result twice.
    config.put(StreamsConfig.PROCESSING_GUARANTEE_CONFIG, StreamsConfig.EXACTLY_ONCE_V2);
    config.put(
        StreamsConfig.STATE_DIR_CONFIG, StateFolder.prepareForWindows(settings, id, input, args));

    StreamsBuilder builder = new StreamsBuilder();
    KStream<String, Sale> sales = read(builder, input).processValues(SkipNullValues::new);
    TimeWindows windows = windows();
    addUp(sales.processValues(() -> new SkipLateRecords<>(windows)), windows)
        .peek((shop, takings) -> System.out.println(shop + ": " + takings))
        .to(output, Produced.with(Serdes.String(), Takings.SERDE));
    Application.runUntilStopped(builder.build(), config);
  }

  private static KStream<String, Sale> read(StreamsBuilder builder, String input) {
    // TODO step 1. In `read`, return `input` as a stream, with string keys and `Sale.SERDE`. Give
    // it a `TimestampExtractor` that returns the sale's time. The extractor also gets null values:
    // return a time for them that cannot close a window, such as the partition's time so far.
    throw Todo.step(1, "Use event time");
  }

  private static TimeWindows windows() {
    // TODO step 2. In `windows`, return tumbling windows of `SIZE`, with a grace period of `GRACE`.
    throw Todo.step(2, "Define the windows");
  }

  private static KStream<String, Takings> addUp(KStream<String, Sale> sales, TimeWindows windows) {
    // TODO step 3. In `addUp`, add up each shop's cents in each of the `windows`. A refund has
    // negative cents, and counts. Hold each total back until its window has closed. Return a stream
    // with the shop's name as key, and `Takings` with the window's start as value.
    throw Todo.step(3, "Give one final result for each window");
  }
}
