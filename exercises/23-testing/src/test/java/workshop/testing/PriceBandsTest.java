package workshop.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.apache.kafka.common.serialization.LongDeserializer;
import org.apache.kafka.common.serialization.LongSerializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.streams.TopologyTestDriver;
import org.junit.jupiter.api.Test;
import workshop.support.Todo;
import workshop.testing.given.PriceBands;

class PriceBandsTest {
  @Test
  void countsEachProductInItsLatestBand() {
    // TODO step 6. In `PriceBandsTest`, run `PriceBands.topology()` in a `TopologyTestDriver`. It
    // reads `prices` and writes `products-per-band`, both with string keys and long values. Under
    // 500 cents is `budget`, and the rest is `premium`. Show that a new price moves a product from
    // one band's count to the other's, and that a tombstone takes it out of the count.
    Todo.step(6, "Test the topology");
  }
}
