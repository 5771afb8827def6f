package workshop.sharegroups.given;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.serialization.StringSerializer;
import workshop.support.Feature;
import workshop.support.Settings;
import workshop.support.TopicSpec;

/** What a share group needs that its consumers cannot do. */
public final class ShareGroup {
  /** Without it, a broker takes the settings below, and drops rejected jobs all the same. */
  private static final Feature DEAD_LETTERS =
      new Feature("share.version", 2, "the share groups' dead-letter topics of Kafka 4.4");

  private ShareGroup() {}

  /** Brokers accept only such a name and such a topic for dead letters. */
  public static TopicSpec deadLetterTopic(String topic) {
    return new TopicSpec("dlq." + topic, 1, Map.of("errors.deadletterqueue.group.enable", "true"));
  }

  /** What an operator would set once, with kafka-configs. */
  public static void prepare(Settings settings, String group, String topic) {
    TopicSpec deadLetters = deadLetterTopic(topic);
    List<AlterConfigOp> config =
        List.of(
            // A new share group would skip what is in the topic.
            set("share.auto.offset.reset", "earliest"),
            // Otherwise a job is dropped when it is rejected or reaches its delivery limit.
            set("errors.deadletterqueue.topic.name", deadLetters.name()),
            set("errors.deadletterqueue.copy.record.enable", "true"));
    var resource = new ConfigResource(ConfigResource.Type.GROUP, group);
    settings.prepareCluster(cluster -> {
      cluster.requireFeature(DEAD_LETTERS, "This program");
      cluster.createIfMissing(deadLetters);
      cluster.await(cluster.admin().incrementalAlterConfigs(Map.of(resource, config)).all());
    });
  }

  /** Adds a copy to the end of the queue, or throws. That is too rare to keep a producer for. */
  public static void requeue(Settings settings, ConsumerRecord<String, String> job)
      throws InterruptedException {
    var copy = new ProducerRecord<>(job.topic(), null, job.key(), job.value(), job.headers());
    try (var producer =
        new KafkaProducer<>(
            settings.clientProperties(), new StringSerializer(), new StringSerializer())) {
      long offset = producer.send(copy).get().offset();
      System.out.println("offset " + job.offset() + " is queued again, at offset " + offset);
    } catch (ExecutionException e) {
      throw new KafkaException("Offset " + job.offset() + " was not queued again", e.getCause());
    }
  }

  private static AlterConfigOp set(String name, String value) {
    return new AlterConfigOp(new ConfigEntry(name, value), AlterConfigOp.OpType.SET);
  }
}
