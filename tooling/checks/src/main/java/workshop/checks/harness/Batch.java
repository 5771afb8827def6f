package workshop.checks.harness;

import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.RecordBatch;
import org.apache.kafka.common.requests.ProduceRequest;

/**
 * A batch of records as a producer handed it to the broker, which stores it as it is.
 *
 * @param bytes its size, after any compression
 * @param acks -1 stands for all
 */
public record Batch(int records, int bytes, int acks, boolean idempotent) {
  static List<Batch> in(ProduceRequest request) {
    List<Batch> batches = new ArrayList<>();
    for (var topic : request.data().topicData()) {
      for (var partition : topic.partitionData()) {
        for (RecordBatch batch : ((MemoryRecords) partition.records()).batches()) {
          int records = (int) (batch.lastOffset() - batch.baseOffset() + 1);
          batches.add(
              new Batch(records, batch.sizeInBytes(), request.acks(), batch.hasProducerId()));
        }
      }
    }
    return batches;
  }
}
