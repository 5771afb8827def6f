package workshop.sharegroups;

import java.time.Duration;
import java.util.List;
import java.util.Properties;
import org.apache.kafka.clients.consumer.AcknowledgeType;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaShareConsumer;
import org.apache.kafka.common.serialization.StringDeserializer;
import workshop.sharegroups.given.Renderer;
import workshop.sharegroups.given.ShareGroup;
import workshop.support.Service;
import workshop.support.Settings;
import workshop.support.StopSignal;
import workshop.support.TerminalText;

/** Takes pictures from a queue and makes their thumbnails. Several instances can share the work. */
public final class ThumbnailWorker {
  private static final Duration POLL_TIMEOUT = Duration.ofMillis(100);
  private static final Duration BACK_OFF = Duration.ofMillis(200);
  private static final int LAST_DELIVERY = 5;

  private final Settings settings;
  private final Renderer renderer;
  private final StopSignal stop = StopSignal.onCtrlC();

  private ThumbnailWorker(Settings settings) {
    this.settings = settings;
    this.renderer = new Renderer(settings);
  }

  public static void main(String[] args) throws InterruptedException {
    Settings settings = Settings.load();
    String topic = settings.topic("thumbnail-jobs");
    String group = settings.group("thumbnail-workers");
    settings.requireCluster(topic);
    ShareGroup.prepare(settings, group, topic);

    Properties config = settings.clientProperties();
    config.put(ConsumerConfig.GROUP_ID_CONFIG, group);
    configure(config);
    new ThumbnailWorker(settings).work(config, topic);
  }

  private static void configure(Properties config) {
    // Step 1: Take one job at a time
    // By default, the next poll accepts every record of the last one.
    config.put(ConsumerConfig.SHARE_ACKNOWLEDGEMENT_MODE_CONFIG, "explicit");
    config.put(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 1);
    // By default, that limit is rounded up to a whole batch, which no other worker can then
    // acquire.
    config.put(ConsumerConfig.SHARE_ACQUIRE_MODE_CONFIG, "record_limit");
    // End of step 1
  }

  private void work(Properties config, String topic) throws InterruptedException {
    // Step 2: Poll and acknowledge
    try (var consumer =
        new KafkaShareConsumer<>(config, new StringDeserializer(), new StringDeserializer())) {
      consumer.subscribe(List.of(topic));
      while (!stop.requested()) {
        for (ConsumerRecord<String, String> job : consumer.poll(POLL_TIMEOUT)) {
          AcknowledgeType outcome = attempt(job);
          consumer.acknowledge(job, outcome);
          report(job, outcome);
        }
        // The error of a failed acknowledgement is returned, not thrown. Its job will be delivered
        // again.
        for (var refusal : consumer.commitSync().values()) {
          refusal.ifPresent(cause -> System.err.println("Not acknowledged: " + cause));
        }
      }
    }
    // End of step 2
  }

  private AcknowledgeType attempt(ConsumerRecord<String, String> job) throws InterruptedException {
    AcknowledgeType outcome = render(job);
    if (outcome == AcknowledgeType.RENEW && delivery(job) >= LAST_DELIVERY) {
      // A restart releases a renewed job, and one more release would make it a dead letter. So
      // replace it with a copy, whose delivery count starts again.
      ShareGroup.requeue(settings, job);
      outcome = AcknowledgeType.ACCEPT;
    }
    return outcome;
  }

  private AcknowledgeType render(ConsumerRecord<String, String> job) throws InterruptedException {
    // Step 3: Accept, release or reject
    try {
      renderer.render(job.value());
      return AcknowledgeType.ACCEPT;
    } catch (Renderer.Corrupt permanent) {
      return AcknowledgeType.REJECT;
    } catch (Service.Unavailable retriable) {
      stop.pause(BACK_OFF.multipliedBy(delivery(job)));
      if (delivery(job) > 1) {
        // Each release raises the delivery count, and after five the job is a dead letter. A
        // renewed job stays with this worker, whose next poll returns it again as the same
        // delivery.
        return AcknowledgeType.RENEW;
      }
      // Another worker may succeed.
      return AcknowledgeType.RELEASE;
    }
    // End of step 3
  }

  private static void report(ConsumerRecord<String, String> job, AcknowledgeType outcome) {
    String picture = TerminalText.printable(String.valueOf(job.value()));
    System.out.printf("%s: %s (delivery %d)%n", picture, outcome.name(), delivery(job));
  }

  /** How many times the group has been given this job, from 1. */
  private static int delivery(ConsumerRecord<String, String> job) {
    return job.deliveryCount().orElseThrow();
  }
}
