package workshop.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;

class AvroTest {
  @Property(seed = "6", tries = 100)
  void theIdIsFoundBeforeAnyPayload(@ForAll @IntRange(min = 1) int id, @ForAll byte[] payload) {
    ByteBuffer value =
        ByteBuffer.allocate(5 + payload.length).put((byte) 0).putInt(id).put(payload);

    assertThat(Avro.recognise(value.flip()).name().id()).isEqualTo("" + id);
  }

  @Property(seed = "7", tries = 50)
  void aSmallNumberIsNotTakenForAvro(@ForAll @LongRange(max = (1 << 24) - 1) long number) {
    assertThat(Avro.recognise(ByteBuffer.wrap(WatchedCluster.key(number)))).isNull();
  }
}
