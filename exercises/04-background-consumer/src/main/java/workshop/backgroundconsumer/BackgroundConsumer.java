package workshop.backgroundconsumer;

import java.time.Duration;
import java.util.Properties;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import workshop.deserialization.UsersConsumer;
import workshop.support.Settings;
import workshop.support.StopSignal;

/** An application that has other work, which also prints the users in a topic. */
public final class BackgroundConsumer {
  public static void main(String[] args) throws InterruptedException {
    Settings settings = Settings.load();
    String topic = settings.topic("kafka-exercise-consumer-1");
    settings.requireCluster(topic);

    Properties config = settings.clientProperties();
    config.put(ConsumerConfig.GROUP_ID_CONFIG, settings.group("background-consumer-group"));
    config.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
    config.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);

    var service = new UsersConsumerService(config, topic, UsersConsumer::print);
    StopSignal stop = StopSignal.onCtrlC();
    service.start();
    for (int tick = 0; service.isRunning() && !stop.requested(); tick++) {
      if (tick % 100 == 0) {
        System.out.println("main is free for other work");
      }
      stop.pause(Duration.ofMillis(50));
    }
    // If the service failed, this throws, which ends the program with status 1.
    service.stop();
  }
}
