package workshop.dashboard;

import java.util.Arrays;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** The start of a key, a value or a header. The page decides how to show the bytes. */
record Blob(int size, String base64) {
  static @Nullable Blob of(byte @Nullable [] bytes, int limit) {
    return bytes == null
        ? null
        : new Blob(
            bytes.length,
            Base64.getEncoder()
                .encodeToString(Arrays.copyOf(bytes, Math.min(bytes.length, limit))));
  }
}
