package workshop.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.Optional;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;

class AvroTest {
  private static final String SCHEMA =
      """
      {"type": "record", "name": "Tree", "fields": [
        {"name": "name", "type": "string"},
        {"name": "children", "type": {"type": "array", "items": "Tree"}}]}
      """;

  @Example
  void onlyBytesThatFitTheSchemaExactlyAreDecoded() {
    assertThat(decode(hex("04686900")).json()).isEqualTo("{\"name\": \"hi\", \"children\": []}");
    assertThat(decode(hex("0468690000")).problem()).contains("left over");
    assertThat(decode(hex("0468")).problem()).contains("cannot be read");
    // A string, and then an array, that claims a thousand million elements.
    assertThat(decode(hex("80a8d6b907")).problem()).contains("cannot be read");
    assertThat(decode(hex("0080a8d6b907")).problem()).contains("cannot be read");
    assertThat(decode(hex("0002".repeat(30_000))).problem()).contains("cannot be read");
  }

  @Property(seed = "6", tries = 300)
  void anyPayloadIsDecodedOrExplained(@ForAll byte[] payload) {
    Avro avro = decode(payload);

    assertThat(avro.schema().id()).isEqualTo("7");
    assertThat(avro.json() == null).isEqualTo(avro.problem() != null);
  }

  @Property(seed = "7", tries = 50)
  void aSmallNumberIsNotTakenForAvro(@ForAll @LongRange(max = (1 << 24) - 1) long number) {
    assertThat(Avro.recognise(ByteBuffer.wrap(WatchedCluster.key(number)))).isNull();
  }

  private static Avro decode(byte[] payload) {
    ByteBuffer value = ByteBuffer.allocate(5 + payload.length).put((byte) 0).putInt(7).put(payload);
    return Avro.decode(value.flip(), _ -> Optional.of(SCHEMA));
  }

  private static byte[] hex(String digits) {
    return HexFormat.of().parseHex(digits);
  }
}
