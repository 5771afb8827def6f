package workshop.generator;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.SplittableRandom;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Eight parcels at a time, each going through its stages in order, at its own rate. */
final class ParcelUpdates implements Records {
  private static final List<String> STAGES =
      List.of("1 packed", "2 collected", "3 on its way", "4 delivered");

  private final SplittableRandom random;
  private final long[] updatesByLane = new long[8];

  ParcelUpdates(Seed seed) {
    this.random = seed.random();
  }

  @Override
  public ProducerRecord<byte[], byte[]> next(String topic) {
    int lane = random.nextInt(updatesByLane.length);
    long update = updatesByLane[lane]++;
    String parcel = "parcel-" + (update / STAGES.size() * updatesByLane.length + lane + 1);
    String stage = STAGES.get((int) (update % STAGES.size()));
    return new ProducerRecord<>(topic, parcel.getBytes(UTF_8), stage.getBytes(UTF_8));
  }
}
