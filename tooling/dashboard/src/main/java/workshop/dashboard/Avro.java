package workshop.dashboard;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import workshop.support.SetupException;

/**
 * Bytes that start as Avro does in a topic: with a header that names the writer's schema. The page
 * decodes them.
 *
 * @param problem why there is no schema. Both are null until it has been looked for
 */
record Avro(SchemaName name, @Nullable String schema, @Nullable String problem) {
  private static final short SINGLE_OBJECT_MARKER = (short) 0xC301;

  enum Framing {
    /** A zero byte, then a schema registry's id. */
    REGISTRY,
    /** Two marker bytes, then the schema's fingerprint. */
    SINGLE_OBJECT
  }

  /** An id is in decimal, and a fingerprint in hex. */
  record SchemaName(Framing framing, String id) {}

  /** Null for any other bytes. */
  static @Nullable Avro recognise(ByteBuffer value) {
    ByteBuffer bytes = value.slice();
    SchemaName name;
    // Ids start at 1, so a small number in eight bytes is not taken for one.
    if (bytes.limit() >= 1 + Integer.BYTES && bytes.get(0) == 0 && bytes.getInt(1) > 0) {
      name = new SchemaName(Framing.REGISTRY, Integer.toString(bytes.getInt(1)));
    } else if (bytes.limit() >= 2 + Long.BYTES && bytes.getShort(0) == SINGLE_OBJECT_MARKER) {
      long fingerprint = bytes.order(ByteOrder.LITTLE_ENDIAN).getLong(2);
      name = new SchemaName(Framing.SINGLE_OBJECT, Long.toHexString(fingerprint));
    } else {
      return null;
    }
    return new Avro(name, null, null);
  }

  static @Nullable Avro withSchema(ByteBuffer value, Function<SchemaName, Optional<String>> find) {
    Avro found = recognise(value);
    if (found == null) {
      return null;
    }
    try {
      return find.apply(found.name())
          .map(schema -> new Avro(found.name(), schema, null))
          .orElse(new Avro(found.name(), null, "That schema was not found."));
    } catch (SetupException e) {
      return new Avro(found.name(), null, e.getMessage());
    }
  }
}
