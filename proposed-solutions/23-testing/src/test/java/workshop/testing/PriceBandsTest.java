package workshop.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.apache.kafka.common.serialization.LongDeserializer;
import org.apache.kafka.common.serialization.LongSerializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.streams.TopologyTestDriver;
import org.junit.jupiter.api.Test;
import workshop.testing.given.PriceBands;

class PriceBandsTest {
  @Test
  void countsEachProductInItsLatestBand() {
    // Step 6: Test the topology
    try (var driver = new TopologyTestDriver(PriceBands.topology())) {
      var prices = driver.createInputTopic("prices", new StringSerializer(), new LongSerializer());
      var counts =
          driver.createOutputTopic(
              "products-per-band", new StringDeserializer(), new LongDeserializer());

      // Each call returns when the whole topology has processed the record.
      prices.pipeInput("tea", 250L);
      prices.pipeInput("tea", 600L);
      assertThat(counts.readKeyValuesToMap()).isEqualTo(Map.of("budget", 0L, "premium", 1L));

      prices.pipeInput("tea", (Long) null);
      assertThat(counts.readKeyValuesToMap()).isEqualTo(Map.of("premium", 0L));
    }
    // End of step 6
  }
}
