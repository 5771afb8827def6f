package workshop.generator;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.SplittableRandom;
import org.apache.kafka.clients.producer.ProducerRecord;

/**
 * Names of uploaded files, each keyed by its owner. Every eighth, from the third, is not a picture.
 */
final class ThumbnailJobs implements Records {
  private final SplittableRandom random;
  private long uploads;

  ThumbnailJobs(Seed seed) {
    this.random = seed.random();
  }

  @Override
  public ProducerRecord<byte[], byte[]> next(String topic) {
    uploads++;
    String owner = "user-" + random.nextInt(1, 100);
    String file = "upload-" + uploads + (uploads % 8 == 3 ? ".zip" : ".jpg");
    return new ProducerRecord<>(topic, owner.getBytes(UTF_8), file.getBytes(UTF_8));
  }
}
