package workshop.dashboard;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.apache.kafka.common.record.internal.Record;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/** One record, for the panel that a click opens. It has more headers if the count is larger. */
record RecordDetail(
    long offset,
    long timestamp,
    @Nullable Field key,
    @Nullable Field value,
    List<Header> headers,
    int headerCount) {
  private static final int BYTES_SHOWN = 64 * 1024;
  private static final int HEADER_BYTES_SHOWN = 4 * 1024;
  private static final int HEADERS_SHOWN = 100;

  record Field(@Nullable Blob blob, @Nullable Avro avro) {}

  record Header(String name, @Nullable Blob blob) {}

  static RecordDetail of(Record record, Function<ByteBuffer, @Nullable Avro> avro) {
    return new RecordDetail(
        record.offset(),
        record.timestamp(),
        field(record.key(), avro),
        field(record.value(), avro),
        Arrays.stream(record.headers())
            .limit(HEADERS_SHOWN)
            .map(it ->
                new Header(it.key(), Blob.of(Utils.wrapNullable(it.value()), HEADER_BYTES_SHOWN)))
            .toList(),
        record.headers().length);
  }

  private static @Nullable Field field(
      @Nullable ByteBuffer bytes, Function<ByteBuffer, @Nullable Avro> avro) {
    return bytes == null ? null : new Field(Blob.of(bytes, BYTES_SHOWN), avro.apply(bytes));
  }
}
