package workshop.dashboard;

import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * The start of a key, a value or a header. The page decides how to show the bytes.
 *
 * @param checksum of all the bytes, to tell apart two that start alike
 */
record Blob(int size, String base64, long checksum) {
  static @Nullable Blob of(@Nullable ByteBuffer bytes, int limit) {
    if (bytes == null) {
      return null;
    }
    byte[] start = new byte[Math.min(bytes.remaining(), limit)];
    bytes.duplicate().get(start);
    CRC32 checksum = new CRC32();
    checksum.update(bytes.duplicate());
    return new Blob(
        bytes.remaining(), Base64.getEncoder().encodeToString(start), checksum.getValue());
  }
}
