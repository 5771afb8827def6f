package workshop.cluster;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import workshop.support.NewTopics;
import workshop.workspace.Workspace;

class NewTopicsIT {
  /** Enough that the broker is still opening logs when the controller has answered. */
  private static final int PARTITIONS = 40;

  @Test
  void everyPartitionOfANewTopicTakesARecordAtTheFirstAttempt(@TempDir Path state)
      throws Exception {
    try (PrivateBroker broker = PrivateBroker.start(Workspace.current().withState(state));
        Admin admin = Admin.create(Map.of("bootstrap.servers", broker.bootstrapServers()));
        var producer =
            new KafkaProducer<>(
                Map.of("bootstrap.servers", broker.bootstrapServers(), "retries", 0),
                new StringSerializer(),
                new StringSerializer())) {
      for (String topic : List.of("first", "second", "third")) {
        NewTopics.create(admin, new NewTopic(topic, PARTITIONS, (short) 1)).get();

        List<Future<RecordMetadata>> sends =
            IntStream.range(0, PARTITIONS)
                .mapToObj(each -> producer.send(new ProducerRecord<>(topic, each, "key", "value")))
                .toList();

        for (Future<RecordMetadata> send : sends) {
          assertThat(send.get(30, SECONDS).offset()).isZero();
        }
      }
    }
  }
}
