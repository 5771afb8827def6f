package workshop.backgroundconsumer;

import java.util.Properties;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import workshop.deserialization.UsersConsumer;
import workshop.support.Settings;

/** An application with work of its own, which also prints the users in a topic. */
public final class BackgroundConsumer {
  public static void main(String[] args) throws ExecutionException, InterruptedException {
    Settings settings = Settings.load();
    String topic = settings.topic("kafka-exercise-consumer-1");
    settings.requireCluster(topic);

    Properties config = settings.clientProperties();
    config.put(ConsumerConfig.GROUP_ID_CONFIG, settings.group("background-consumer-group"));
    config.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
    config.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);

    var service = new UsersConsumerService(config, topic, UsersConsumer::print);
    Future<Void> ended = service.start();
    Runtime.getRuntime().addShutdownHook(new Thread(service::stop));

    do {
      System.out.println("main is free for other work");
    } while (isStillRunning(ended));
  }

  /** Waits a while. If the service failed this throws, which ends the program with status 1. */
  private static boolean isStillRunning(Future<Void> ended)
      throws ExecutionException, InterruptedException {
    try {
      ended.get(5, TimeUnit.SECONDS);
      return false;
    } catch (TimeoutException e) {
      return true;
    }
  }
}
