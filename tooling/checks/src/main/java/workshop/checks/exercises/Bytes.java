package workshop.checks.exercises;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Keys and values as they are on a topic. */
final class Bytes {
  private static final int MAX_SHOWN = 120;

  private Bytes() {}

  static byte[] ofInt(int number) {
    return ByteBuffer.allocate(Integer.BYTES).putInt(number).array();
  }

  static byte[] ofLong(long number) {
    return ByteBuffer.allocate(Long.BYTES).putLong(number).array();
  }

  static byte[] of(String text) {
    return text.getBytes(UTF_8);
  }

  /** Empty for null. */
  static String text(byte @Nullable [] bytes) {
    return bytes == null ? "" : new String(bytes, UTF_8);
  }

  /** In words, for a diagnosis. */
  static String describe(byte @Nullable [] bytes) {
    if (bytes == null) {
      return "null";
    }
    String text = text(bytes);
    if (text.chars().noneMatch(Character::isISOControl)) {
      return "the text \"" + text.substring(0, Math.min(text.length(), MAX_SHOWN)) + "\"";
    }
    String hex = HexFormat.ofDelimiter(" ").formatHex(bytes, 0, Math.min(bytes.length, 16));
    return bytes.length + " bytes (" + hex + ")";
  }
}
