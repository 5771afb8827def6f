package workshop.testing.given;

import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.Grouped;
import org.apache.kafka.streams.kstream.KTable;
import org.apache.kafka.streams.kstream.Materialized;
import org.apache.kafka.streams.kstream.Produced;
import org.apache.kafka.streams.state.Stores;

/** Counts the products that are now on sale in each price band. */
public final class PriceBands {
  public static final String TOPIC = "products-per-band";

  private PriceBands() {}

  /** Built apart from KafkaStreams, so that a test can pass it to a TopologyTestDriver. */
  public static Topology topology() {
    StreamsBuilder builder = new StreamsBuilder();
    KTable<String, Long> prices =
        builder.table(
            PricePublisher.TOPIC,
            Consumed.with(Serdes.String(), Serdes.Long()),
            Materialized.as(Stores.inMemoryKeyValueStore("prices")));
    prices
        .groupBy(
            (_, cents) -> KeyValue.pair(bandOf(cents), cents),
            Grouped.with("by-band", Serdes.String(), Serdes.Long()))
        .count(Materialized.as(Stores.inMemoryKeyValueStore("counts")))
        .toStream()
        .to(TOPIC, Produced.with(Serdes.String(), Serdes.Long()));
    return builder.build();
  }

  private static String bandOf(long cents) {
    return cents < 500 ? "budget" : "premium";
  }
}
