package workshop.dashboard;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;
import workshop.support.SetupException;

/**
 * Bytes that start as Avro does in a topic: with a header that names the writer's schema.
 *
 * @param json what they hold, if the schema was found and fits them
 * @param problem why they could not be decoded. Both are null until that has been tried
 */
record Avro(SchemaName schema, @Nullable String json, @Nullable String problem) {
  private static final short SINGLE_OBJECT_MARKER = (short) 0xC301;

  static {
    // Bytes that only look like Avro can claim any length, which Avro would allocate.
    for (String kind : List.of("bytes", "string", "collectionItems")) {
      System.setProperty(
          "org.apache.avro.limits." + kind + ".maxLength", "" + RecordDetail.BYTES_SHOWN);
    }
  }

  enum Framing {
    /** A zero byte, then a schema registry's id. */
    REGISTRY(1 + Integer.BYTES),
    /** Two marker bytes, then the schema's fingerprint. */
    SINGLE_OBJECT(2 + Long.BYTES);

    final int headerBytes;

    Framing(int headerBytes) {
      this.headerBytes = headerBytes;
    }
  }

  /** An id is in decimal, and a fingerprint in hex. */
  record SchemaName(Framing framing, String id) {}

  /** Null for any other bytes. */
  static @Nullable Avro recognise(ByteBuffer value) {
    ByteBuffer bytes = value.slice();
    SchemaName name;
    // Ids start at 1, so a small number in eight bytes is not taken for one.
    if (bytes.limit() >= Framing.REGISTRY.headerBytes && bytes.get(0) == 0 && bytes.getInt(1) > 0) {
      name = new SchemaName(Framing.REGISTRY, Integer.toString(bytes.getInt(1)));
    } else if (bytes.limit() >= Framing.SINGLE_OBJECT.headerBytes
        && bytes.getShort(0) == SINGLE_OBJECT_MARKER) {
      long fingerprint = bytes.order(ByteOrder.LITTLE_ENDIAN).getLong(2);
      name = new SchemaName(Framing.SINGLE_OBJECT, Long.toHexString(fingerprint));
    } else {
      return null;
    }
    return new Avro(name, null, null);
  }

  static @Nullable Avro decode(ByteBuffer value, Function<SchemaName, Optional<String>> schemas) {
    Avro found = recognise(value);
    if (found == null) {
      return null;
    }
    if (value.remaining() > RecordDetail.BYTES_SHOWN) {
      return found.failed("It is too large to decode here.");
    }
    try {
      return schemas
          .apply(found.schema())
          .map(schema -> found.decoded(Utils.toArray(value), schema))
          .orElseGet(() -> found.failed("That schema was not found."));
    } catch (SetupException e) {
      return found.failed(String.valueOf(e.getMessage()));
    }
  }

  private Avro decoded(byte[] bytes, String schemaText) {
    int header = schema.framing().headerBytes;
    BinaryDecoder decoder =
        DecoderFactory.get().binaryDecoder(bytes, header, bytes.length - header, null);
    try {
      // The fast reader keeps code for each schema that it has seen.
      GenericData data = new GenericData().setFastReaderEnabled(false);
      Schema writers = new Schema.Parser().parse(schemaText);
      Object datum = new GenericDatumReader<>(writers, writers, data).read(null, decoder);
      return decoder.isEnd()
          ? new Avro(schema, data.toString(datum), null)
          : failed("Bytes are left over when it is read with that schema.");
    } catch (IOException | RuntimeException | StackOverflowError e) {
      return failed("It cannot be read as Avro with that schema.");
    }
  }

  private Avro failed(String why) {
    return new Avro(schema, null, why);
  }
}
