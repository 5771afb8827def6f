package workshop.dashboard;

import java.util.Arrays;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** One record, for the panel that a click opens. */
record RecordDetail(
    long offset, long timestamp, @Nullable Blob key, @Nullable Blob value, List<Header> headers) {
  private static final int BYTES_SHOWN = 64 * 1024;
  private static final int HEADERS_SHOWN = 100;

  record Header(String name, @Nullable Blob value) {}

  static RecordDetail of(ConsumerRecord<byte[], byte[]> record) {
    return new RecordDetail(
        record.offset(),
        record.timestamp(),
        Blob.of(record.key(), BYTES_SHOWN),
        Blob.of(record.value(), BYTES_SHOWN),
        Arrays.stream(record.headers().toArray())
            .limit(HEADERS_SHOWN)
            .map(header -> new Header(header.key(), Blob.of(header.value(), BYTES_SHOWN / 16)))
            .toList());
  }
}
